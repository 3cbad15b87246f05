"""The interpreter: it is handed a device and a clock, and emits events."""
