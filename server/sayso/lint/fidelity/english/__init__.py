"""Reads instructions as clauses. It never refuses one, and knows nothing of plans."""
