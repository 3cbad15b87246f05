"""Android, through adb."""
