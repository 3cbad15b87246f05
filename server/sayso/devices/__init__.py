"""The Device protocol, its drivers, and finding a device."""
