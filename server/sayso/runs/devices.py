"""The device that a setting names: an attached one, or the demo phone."""

import threading
from collections.abc import Mapping
from contextlib import ExitStack

from sayso.devices import discovery
from sayso.devices.android.adb import Address
from sayso.devices.protocol import Device
from sayso.errors import DeviceError
from sayso.plan.nodes import Platform

DEMO = "demo"


class Devices:
    """The demo phone starts on first use, and keeps its state until this is closed."""

    def __init__(self, env: Mapping[str, str]) -> None:
        self._env = env
        self._demo: Address | None = None
        self._lock = threading.Lock()
        self._open = ExitStack()

    def attached(self, name: str | None = None) -> list[discovery.Attached]:
        return discovery.attached(self._address(name))

    def open(self, name: str | None, platform: Platform | None = None) -> Device:
        """Raises DeviceError or InputError."""
        if platform == "ios":
            raise DeviceError("Sayso runs tests on Android only; this one is for iOS")
        serial = None if name == DEMO else name or self._env.get("ANDROID_SERIAL") or None
        address = self._address(name)
        return discovery.open_device(address, discovery.pick(discovery.attached(address), serial))

    def close(self) -> None:
        with self._lock:
            self._open.close()
            self._demo = None

    def _address(self, name: str | None) -> Address:
        if name != DEMO:
            return Address.from_env(self._env)
        from sayso.demo import AdbServer, DemoPhone

        with self._lock:
            if self._demo is None:
                server = self._open.enter_context(AdbServer(DemoPhone()))
                self._demo = Address(server.host, server.port)
            return self._demo
