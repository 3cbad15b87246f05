"""Checks on the prose, and on a plan against its prose. Pure."""
