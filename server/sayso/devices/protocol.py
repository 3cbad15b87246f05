"""What replay needs from a device.

Any call raises DeviceError when the device is gone or does not answer in time. No call is ever
sent again after an error, because the first may have arrived.
"""

from typing import Protocol

from sayso.errors import DeviceError, SaysoError
from sayso.screen.elements import Screen
from sayso.screen.geometry import Bounds, Point


class ScreenUnreadable(DeviceError):
    """This read failed (no window yet, a killed dump), and the next may not."""


class ActionFailed(SaysoError):
    """The device answered, and did not do it: no such app, text that cannot be typed."""


class Device(Protocol):
    @property
    def serial(self) -> str: ...

    def read_screen(self) -> Screen:
        """What shows now, never an earlier read. Raises ScreenUnreadable."""

    def keyboard_area(self) -> Bounds | None:
        """What the keyboard covers, or None while it is hidden."""

    def screenshot(self) -> bytes:
        """A PNG."""

    def tap(self, point: Point) -> None: ...

    def double_tap(self, point: Point) -> None: ...

    def long_press(self, point: Point) -> None: ...

    def swipe(self, start: Point, end: Point, *, seconds: float) -> None: ...

    def check_typable(self, text: str) -> None:
        """Raises ActionFailed, without quoting the text, unless `type_text` can type it exactly."""

    def type_text(self, text: str) -> None:
        """Types at the cursor of the focused field."""

    def clear_text(self, length: int) -> None:
        """Empties the focused field, which holds at most `length` characters."""

    def press_key(self, name: str) -> None:
        """`name` is a result of `sayso.plan.values.key_name`."""

    def hide_keyboard(self) -> None:
        """Does nothing while the keyboard is hidden."""

    def launch(self, app: str) -> None:
        """Starts the app, or brings it to the front if it runs."""

    def stop(self, app: str) -> None: ...

    def clear_data(self, app: str) -> None: ...

    def open_link(self, url: str) -> None: ...

    def set_permission(self, app: str, name: str, *, granted: bool) -> None:
        """`name` has passed `sayso.plan.values.check_permission`."""

    def app_build(self, app: str) -> str | None:
        """The installed version of the app, or None if it is not installed."""
