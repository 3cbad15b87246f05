from tests.runs.lab import lab

__all__ = ["lab"]
