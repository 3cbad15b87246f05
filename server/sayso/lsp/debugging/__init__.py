"""Pausing and stepping through a run, in the Debug Adapter Protocol."""
