"""Whether the on-screen keyboard shows, and where. A stock dump leaves it out."""

import re

from sayso.devices.android.adb import Shell
from sayso.screen.geometry import Bounds, around

_REGION = re.compile(r"touchable region=SkRegion\(((?:\(\d+,\d+,\d+,\d+\))+)\)")
# Where the device does not say, the keyboard may be anywhere.
_EVERYWHERE = Bounds(0, 0, 1 << 16, 1 << 16)


def is_shown(shell: Shell) -> bool:
    return "mInputShown=true" in shell.run("dumpsys input_method | grep mInputShown").text


def area(shell: Shell) -> Bounds | None:
    if not is_shown(shell):
        return None
    region = _REGION.search(shell.run("dumpsys window InputMethod").text)
    if region is None:
        return _EVERYWHERE
    return around(Bounds(*map(int, each.split(","))) for each in region[1][1:-1].split(")("))
