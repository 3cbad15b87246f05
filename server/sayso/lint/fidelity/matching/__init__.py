"""Ties each step of a plan to the sentence and the clause that it answers."""
