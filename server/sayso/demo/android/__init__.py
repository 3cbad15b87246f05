"""The operating system: packages, windows and the routing of input."""
