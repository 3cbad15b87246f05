"""The seven rules, one a file."""
