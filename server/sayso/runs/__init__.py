"""One test or several, from their files to their reports."""
