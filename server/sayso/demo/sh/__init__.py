"""A small `sh`. It knows files and a table of programs, and nothing of Android."""
