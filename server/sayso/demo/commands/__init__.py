"""The programs on the phone. A new one is a function and a row in this table."""

from collections.abc import Callable
from functools import partial

from sayso.demo.commands import activities, device, display, dumpsys, input, packages
from sayso.demo.phone import DemoPhone
from sayso.demo.sh.process import Failure, Process, Program
from sayso.demo.sh.utilities import UTILITIES

Command = Callable[[DemoPhone, Process], int]

_SERVICES: dict[str, Command] = {
    "activity": activities.am,
    "input": input.input,
    "package": packages.pm,
    "window": display.wm,
}


def _cmd(phone: DemoPhone, process: Process) -> int:
    if not process.args:
        raise Failure("cmd: No service specified; use -l to list all running services", 20)
    service = process.args.pop(0)
    if service not in _SERVICES:
        raise Failure(f"cmd: Can't find service: {service}", 20)
    return _SERVICES[service](phone, process)


_COMMANDS: dict[str, Command] = {
    "am": activities.am,
    "cmd": _cmd,
    "dumpsys": dumpsys.dumpsys,
    "getprop": device.getprop,
    "input": input.input,
    "pidof": device.pidof,
    "pm": packages.pm,
    "screencap": display.screencap,
    "uiautomator": display.uiautomator,
    "wm": display.wm,
}


def programs(phone: DemoPhone) -> dict[str, Program]:
    return UTILITIES | {name: partial(command, phone) for name, command in _COMMANDS.items()}
