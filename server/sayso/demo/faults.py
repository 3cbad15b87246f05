"""Trouble that a test can ask of the phone."""

import threading
from collections import deque
from typing import Literal, get_args

DumpFault = Literal["killed", "not-idle", "no-window", "truncated"]


class Faults:
    """Delays are in seconds. A command is one shell command line."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self.clear()

    def clear(self) -> None:
        """Make the phone quick and healthy again."""
        with self._lock:
            self.call_delay = 0.0
            self.dump_delay = 0.0
            self._queued: deque[DumpFault] = deque()
            self._lasting: DumpFault | None = None
            self._commands_left: int | None = None
            self._fatal_text: str | None = None

    def fail_dumps(self, fault: DumpFault, times: int | None = 1) -> None:
        """Queue a fault for the next `times` dumps, or with None for all that follow the queue."""
        if fault not in get_args(DumpFault):
            raise ValueError(f"unknown dump fault {fault!r}: use one of {get_args(DumpFault)}")
        with self._lock:
            if times is None:
                self._lasting = fault
            else:
                self._queued.extend([fault] * times)

    def disconnect_after(self, commands: int) -> None:
        """Answer this many more commands, and unplug the phone as the next one arrives."""
        self._commands_left = commands

    def disconnect_on(self, text: str) -> None:
        """Unplug the phone as a command that contains `text` arrives, before it runs."""
        self._fatal_text = text

    def take_dump_fault(self) -> DumpFault | None:
        with self._lock:
            return self._queued.popleft() if self._queued else self._lasting

    def take_disconnect(self, command: str) -> bool:
        with self._lock:
            matches = self._fatal_text is not None and self._fatal_text in command
            if matches or self._commands_left == 0:
                self._commands_left = self._fatal_text = None
                return True
            if self._commands_left is not None:
                self._commands_left -= 1
            return False
