"""The adb protocols: two fronts over the same device services."""
