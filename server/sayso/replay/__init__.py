"""Replays a plan on a device, and tells of it in events."""
