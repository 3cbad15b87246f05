"""The device panel: pictures of the screen, and sentences about what is on it."""
