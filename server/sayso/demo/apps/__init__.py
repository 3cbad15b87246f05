"""What is installed on the phone."""
