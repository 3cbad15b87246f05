"""The phone's time."""

import time
from collections.abc import Callable


class Clock:
    """Real time. A subclass that skips its waits makes a slow phone quick to test."""

    def now(self) -> float:
        return time.monotonic()

    def spend(self, seconds: float, pause: Callable[[float], None]) -> None:
        """`pause` sleeps, and raises ConnectionError if its client hangs up."""
        pause(seconds)
