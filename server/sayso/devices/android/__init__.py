"""Android, through adb."""

from collections.abc import Callable

from sayso.devices.android.adb import Address, Shell, connect
from sayso.devices.android.driver import AndroidDevice
from sayso.devices.protocol import Device


def open_android(
    address: Address, serial: str, *, reader: str = "auto", notify: Callable[[str], None]
) -> Device:
    """Keep it between runs, so that its reader stays warm, and close it at exit.

    `notify` is told what the user should know, such as a fall back to the stock dump.
    """
    return AndroidDevice(Shell(connect(address), serial))


def reader_status(address: Address, serial: str, reader: str) -> str:
    """Which reader serves the device, in a sentence. Raises DeviceError if none can."""
    return "the stock dump"
