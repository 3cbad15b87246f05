"""The `device` command: `set`, `get`, `reset` and `caps`."""

from collections.abc import Iterable

from sayso.devices.protocol import ActionFailed, Device
from sayso.errors import DeviceError, SaysoError
from sayso.plan.nodes import Command, Node
from sayso.replay.session import Session


def perform(session: Session, node: Command) -> str:
    """Gives what `get` and `caps` found. Raises SaysoError."""
    action, *arguments = node.positionals
    device = session.device
    if action == "caps":
        reasons = device.capabilities().items()
        return "; ".join(f"{name}: {f'no, {why}' if why else 'yes'}" for name, why in reasons)
    if action == "get":
        names = arguments or [name for name, why in device.capabilities().items() if not why]
        return " ".join(f"{name}={device.get_setting(name)}" for name in names)
    if action == "reset":
        session.act().restore_settings()
    elif len(arguments) > 1:
        # Placeholders may have hidden the names until now.
        require_available(device, [node])
    for name, _, value in (argument.partition("=") for argument in arguments):
        session.act().set_setting(name, value)
    return ""


def require_available(device: Device, nodes: Iterable[Node]) -> None:
    """Raises DeviceError unless the device has every setting that the nodes change."""
    changes = [
        (node, argument.partition("=")[0])
        for node in nodes
        if isinstance(node, Command) and (node.command, *node.positionals[:1]) == ("device", "set")
        for argument in node.positionals[1:]
    ]
    reasons = device.capabilities() if changes else {}
    for node, name in changes:
        if reason := reasons.get(name):
            where = f" ({node.source})" if node.source else ""
            raise DeviceError(f"{name} cannot be set on {device.serial}{where}: {reason}")


def restore(device: Device) -> str:
    """What was not restored, if anything."""
    try:
        device.restore_settings()
    except ActionFailed as error:
        return str(error)
    except SaysoError as error:
        return f"the device's settings were not restored, and the next run restores them: {error}"
    return ""
