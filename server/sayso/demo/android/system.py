"""Which apps run, and what is on the display."""

import itertools
from dataclasses import dataclass
from functools import partial

from sayso.demo.android import bars, permission_dialog
from sayso.demo.android.app import App
from sayso.demo.android.keyboard import Keyboard
from sayso.demo.android.touch import Touchscreen
from sayso.demo.ui.geometry import SCREEN
from sayso.demo.ui.paint import Layer
from sayso.demo.ui.shapes import Scrim
from sayso.demo.ui.view import View


@dataclass(frozen=True)
class Window:
    package: str
    class_name: str
    root: View


class System:
    def __init__(self, *, home: App, opened: App) -> None:
        self.home = home
        self.apps = {app.package: app for app in (home, opened)}
        self.keyboard = Keyboard(lambda: self.active_window().root)
        self.touchscreen = Touchscreen(self.keyboard, lambda: self.active_window().root)
        self.foreground = home
        self._pids = itertools.count(4100, 37)
        self._asking: dict[App, str] = {}
        self.start(home)
        self.start(opened)
        self._asking.clear()  # The phone boots with no dialog up.

    def start(self, app: App) -> None:
        """Bring an app to the front, starting it if it is not running."""
        if app is not self.foreground:
            self.keyboard.shown = False
        self.foreground = app
        if app.pid is None:
            app.pid = next(self._pids)
            if (permission := app.on_create(self)) and permission not in app.granted:
                self._asking[app] = permission

    def stop(self, app: App) -> None:
        app.pid = None
        self._asking.pop(app, None)
        if app is self.foreground:
            self.start(self.home)

    def clear_data(self, app: App) -> None:
        self.stop(app)
        app.granted.clear()
        app.on_clear_data()

    def press(self, key: str, held: frozenset[str] = frozenset()) -> None:
        """Press a key, named without `KEYCODE_`, while others are held."""
        if key == "HOME":
            self.start(self.home)
        elif key != "BACK":
            self.keyboard.press(key, held)
        elif self.keyboard.shown:
            self.keyboard.shown = False
        elif self.foreground in self._asking:
            self._answer(self.foreground, allowed=False)
        elif not self.foreground.on_back():
            self.start(self.home)

    def windows(self) -> list[Window]:
        """The activities that show, back to front."""
        app = self.foreground
        windows = [Window(app.package, app.class_name, app.view(self))]
        if app in self._asking:
            root = permission_dialog.view(app.label, partial(self._answer, app))
            windows.append(Window(permission_dialog.PACKAGE, permission_dialog.ACTIVITY, root))
        return windows

    def active_window(self) -> Window:
        return self.windows()[-1]

    def picture(self) -> tuple[Layer, ...]:
        app, *dialogs = self.windows()
        layers = _layers(app.root)
        if self.keyboard.shown:
            layers += _layers(self.keyboard.view())
        layers += bars.LAYERS
        for dialog in dialogs:
            layers += [(SCREEN, (Scrim(),)), *_layers(dialog.root)]
        return tuple(layers)

    def _answer(self, app: App, allowed: bool) -> None:
        permission = self._asking.pop(app)
        if allowed:
            app.granted.add(permission)


def _layers(root: View) -> list[Layer]:
    return [(visible, tuple(view.shapes)) for view, visible in root.walk() if view.shapes]
