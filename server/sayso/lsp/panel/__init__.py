"""The device panel: pictures of the screen, and where its sentences go."""
