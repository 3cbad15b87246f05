"""The Device protocol, in the shell commands of a stock Android."""

import re
import shlex
from collections.abc import Iterator, Mapping
from pathlib import Path

from sayso.devices.android import apps, keyboard
from sayso.devices.android.adb import Shell
from sayso.devices.protocol import ActionFailed, ScreenUnreadable
from sayso.plan.values import DEVICE_SETTINGS
from sayso.screen.android import parse_dump
from sayso.screen.elements import Screen
from sayso.screen.geometry import Bounds, Point

_DUMP = "/data/local/tmp/sayso-screen.xml"
_LONG_PRESS_SECONDS = 1.0
_CHARACTERS_A_CALL = 200
_KEYS_A_CALL = 100
_PNG = b"\x89PNG\r\n\x1a\n"


class AndroidDevice:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell

    @property
    def serial(self) -> str:
        return self._shell.serial

    def read_screen(self) -> Screen:
        # A dump that fails exits 0 and leaves the last one in place, so that goes first.
        output = self._shell.run(
            f"rm -f {_DUMP}; uiautomator dump {_DUMP} && cat {_DUMP}; rm -f {_DUMP}"
        )
        try:
            return parse_dump(output.stdout)
        except ValueError as error:
            if b"<hierarchy" in output.stdout:
                raise ScreenUnreadable(f"the dump is unusable: {error}") from error
            said = output.text.partition("\n")[0].strip() or "nothing"
            raise ScreenUnreadable(f"uiautomator said: {said}") from error

    def keyboard_area(self) -> Bounds | None:
        return keyboard.area(self._shell)

    def screenshot(self) -> bytes:
        png = self._shell.run("screencap -p").stdout
        # A device with several displays puts a warning first.
        if _PNG not in png:
            raise ActionFailed("the screen cannot be captured")
        return png[png.index(_PNG) :]

    def tap(self, point: Point) -> None:
        self._input(f"input tap {point.x} {point.y}")

    def double_tap(self, point: Point) -> None:
        # `input` can take longer to start than a double tap may last, so the two overlap.
        tap = f"input tap {point.x} {point.y}"
        self._input(f"{tap} & sleep 0.1; {tap}")

    def long_press(self, point: Point) -> None:
        self.swipe(point, point, seconds=_LONG_PRESS_SECONDS)

    def swipe(self, start: Point, end: Point, *, seconds: float) -> None:
        self._input(f"input swipe {start.x} {start.y} {end.x} {end.y} {round(seconds * 1000)}")

    def check_typable(self, text: str) -> None:
        if not re.fullmatch("[ -~]*", text):
            raise ActionFailed(
                "adb can type only ASCII letters, digits, punctuation and spaces, and this text "
                "has something else; nothing was typed"
            )

    def type_text(self, text: str) -> None:
        self.check_typable(text)
        for piece in _pieces(text):
            self._input(f"input text {shlex.quote(piece)}")

    def clear_text(self, length: int) -> None:
        # In a field of several lines the cursor may be anywhere, so this deletes both ways.
        keys = ["KEYCODE_DEL"] * length + ["KEYCODE_FORWARD_DEL"] * length
        for at in range(0, len(keys), _KEYS_A_CALL):
            self._input(f"input keyevent {' '.join(keys[at : at + _KEYS_A_CALL])}")

    def press_key(self, name: str) -> None:
        self._input(f"input keyevent {name if name.isdigit() else f'KEYCODE_{name.upper()}'}")

    def hide_keyboard(self) -> None:
        if keyboard.is_shown(self._shell):
            self.press_key("back")

    def launch(self, app: str) -> None:
        apps.launch(self._shell, app)

    def stop(self, app: str) -> None:
        apps.stop(self._shell, app)

    def clear_data(self, app: str) -> None:
        apps.clear_data(self._shell, app)

    def open_link(self, url: str) -> None:
        apps.open_link(self._shell, url)

    def set_permission(self, app: str, name: str, *, granted: bool) -> None:
        apps.set_permission(self._shell, app, name, granted=granted)

    def app_build(self, app: str) -> str | None:
        return apps.build_of(self._shell, app)

    def begin(self) -> None: ...

    def close(self) -> None: ...

    def install(self, path: Path) -> None:
        apps.install(self._shell, path)

    def trouble(self, app: str) -> str | None:
        return None

    def log_lines(self, app: str) -> list[str]:
        return []

    def capabilities(self) -> Mapping[str, str | None]:
        return dict.fromkeys(DEVICE_SETTINGS, "it is not available")

    def get_setting(self, name: str) -> str:
        raise ActionFailed(f"{name} is not available")

    def set_setting(self, name: str, value: str) -> None:
        raise ActionFailed(f"{name} is not available")

    def restore_settings(self) -> None: ...

    def _input(self, line: str) -> None:
        output = self._shell.run(line)
        if "INJECT_EVENTS" in output.text:
            raise ActionFailed(
                "the device refuses input from adb; allow it under Developer options, in "
                "“USB debugging (Security settings)”"
            )
        if output.status or re.search("Exception|Error:", output.text):
            raise ActionFailed(f"the device did not take the input (status {output.status})")


def _pieces(text: str) -> Iterator[str]:
    """`input text` turns %s into a space, so a literal one is split across calls."""
    for part in re.split("(?<=%)(?=s)", text):
        for at in range(0, len(part), _CHARACTERS_A_CALL):
            yield part[at : at + _CHARACTERS_A_CALL]
