"""Runs the hardware suite on a demo phone with a made-up Settings app, to check the suite itself.

python -m tests.hardware.rehearse
"""

import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from sayso.demo import AdbServer, DemoPhone
from sayso.demo.android.app import App
from sayso.demo.ui.editor import Editor
from sayso.demo.ui.geometry import Rect
from sayso.demo.ui.widgets import LazyList, band, button, field, group, label, window


class SettingsApp(App):
    package = "com.android.settings"
    activity = ".Settings"
    label = "Settings"

    def on_create(self, system):
        self._page = None
        self._list = LazyList(Rect(0, 400, 1080, 2337), count=30, row_height=200)

    def view(self, system):
        if isinstance(self._page, Editor):
            return window(field(band(200, 147), self._page, id="query", focused=True))
        if self._page:
            return window(label(band(200, 147), self._page))
        bar = button(band(200, 147), "Search", partial(self._search, system), id="search_bar")
        return window(bar, self._list.view(self._row, id="list"))

    def on_back(self):
        page, self._page = self._page, None
        return page is not None

    def _search(self, system):
        self._page = Editor()
        system.keyboard.open(self._page)

    def _row(self, index, bounds):
        name = f"Topic {index}"
        return group(bounds, label(bounds, name), on_tap=partial(setattr, self, "_page", name))


def main():
    phone = DemoPhone()
    with phone.system() as system:
        system.apps[SettingsApp.package] = SettingsApp()
    with AdbServer(phone) as server, tempfile.TemporaryDirectory() as state:
        env = os.environ | {
            "ANDROID_ADB_SERVER_HOST": server.host,
            "ANDROID_ADB_SERVER_PORT": str(server.port),
            "ANDROID_SERIAL": phone.serial,
            "SAYSO_STATE_DIR": state,
        }
        suite = [sys.executable, "-m", "pytest", "-m", "hardware", str(Path(__file__).parent)]
        sys.exit(subprocess.run([*suite, *sys.argv[1:]], env=env, check=False).returncode)


if __name__ == "__main__":
    main()
