"""Puts the fake tools on PATH, and lets a test look into their simulator."""

import json
import plistlib

import pytest
from PIL import Image

from tests.devices.ios import fake_tools
from tests.devices.ios.fake_tools import APP, FRESH, HEIGHT, WIDTH


def write_app(folder, version):
    info = {
        "CFBundleShortVersionString": version,
        "CFBundleVersion": "7",
        "CFBundleExecutable": "Shop",
    }
    folder.mkdir(parents=True)
    (folder / "Info.plist").write_bytes(plistlib.dumps(info, fmt=plistlib.FMT_BINARY))


class FakeSimulator:
    def __init__(self, lab):
        self.folder = lab.write(".simulator/state.json", json.dumps(FRESH)).parent
        lab.write(".simulator/calls.jsonl", "")
        write_app(self.folder / "installed" / "Shop.app", "1.0")
        Image.new("L", (WIDTH * 3, HEIGHT * 3), "white").save(self.folder / "screen.png")
        lab.patch.setenv("FAKE_SIMULATOR", str(self.folder))
        lab.patch.delenv("IDB_UDID", raising=False)
        for name in ("idb", "xcrun"):
            lab.program(name, fake_tools.__file__, name)

    @property
    def state(self):
        return json.loads((self.folder / "state.json").read_text())

    def set(self, **changes):
        (self.folder / "state.json").write_text(json.dumps(self.state | changes))

    @property
    def calls(self):
        return list(map(json.loads, (self.folder / "calls.jsonl").read_text().splitlines()))


@pytest.fixture
def simulator(lab):
    lab.write("sayso.toml", f'app = "{APP}"\nplatform = "ios"\nscreenshots = "failure"\n')
    return FakeSimulator(lab)
