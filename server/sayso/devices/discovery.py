"""Lists the attached devices, and picks the one to use."""

from typing import NamedTuple

from sayso.devices.android.adb import ADB_ERRORS, Address, Shell, connect
from sayso.devices.android.driver import AndroidDevice
from sayso.devices.protocol import Device
from sayso.errors import DeviceError, InputError
from sayso.plan.nodes import Platform

_READY = "device"
_ADVICE = {
    "unauthorized": "unlock it and accept “Allow USB debugging”",
    "offline": "plug it in again, or run `adb reconnect`",
    "no": "this user may not open its USB port; add a udev rule for it",
}


class Attached(NamedTuple):
    serial: str
    state: str
    model: str = ""
    platform: Platform = "android"

    @property
    def is_ready(self) -> bool:
        return self.state == _READY

    @property
    def trouble(self) -> str:
        """What keeps it from being used, and what to do."""
        advice = _ADVICE.get(self.state, "wait until it has started")
        state = "out of reach" if self.state == "no" else self.state
        return "" if self.is_ready else f"{self.serial} is {state}; {advice}"


def attached(address: Address) -> list[Attached]:
    """Raises DeviceError."""
    client = connect(address)
    try:
        listed = client.list(extended=True)
    except ADB_ERRORS as error:
        raise DeviceError(
            f"the adb server at {address} did not list its devices: {error}"
        ) from error
    return [
        Attached(each.serial, each.state, each.tags.get("model", "").replace("_", " "))
        for each in listed
    ]


def pick(devices: list[Attached], serial: str | None) -> Attached:
    """The named device, or else the only one that is ready. Raises DeviceError or InputError."""
    wanted = [each for each in devices if serial in (None, each.serial)]
    ready = [each for each in wanted if each.is_ready]
    if len(ready) == 1:
        return ready[0]
    if ready:
        serials = ", ".join(each.serial for each in ready)
        raise InputError(f"several devices are attached ({serials}); choose one with --device")
    if wanted:
        raise DeviceError("\n  ".join(each.trouble for each in wanted))
    if serial is not None:
        others = ", ".join(each.serial for each in devices) or "none"
        raise DeviceError(f"the device {serial} is not attached; attached: {others}")
    raise DeviceError(
        "no device is attached; plug in a phone with USB debugging on, start an emulator, or try "
        'the demo phone with --device demo (in sayso.toml: device = "demo")'
    )


def open_device(address: Address, device: Attached) -> Device:
    return AndroidDevice(Shell(connect(address), device.serial))
