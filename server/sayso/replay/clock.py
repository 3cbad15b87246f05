"""Time as replay sees it, so that its tests never sleep."""

import threading
import time
from typing import Protocol


class Clock(Protocol):
    @property
    def is_stopped(self) -> bool:
        """Whether someone has asked the run to stop."""

    def now(self) -> float:
        """Seconds since any fixed moment."""

    def sleep(self, seconds: float) -> None:
        """Returns early once the run is stopped."""


class SystemClock:
    def __init__(self, stop: threading.Event) -> None:
        self._stop = stop

    @property
    def is_stopped(self) -> bool:
        return self._stop.is_set()

    def now(self) -> float:
        return time.monotonic()

    def sleep(self, seconds: float) -> None:
        self._stop.wait(seconds)
