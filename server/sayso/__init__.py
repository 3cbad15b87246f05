"""Mobile UI tests in plain English."""

__version__ = "0.1.0"
