"""The log's ring buffers."""

import time
from collections import deque
from typing import NamedTuple

BUFFERS = ("main", "system", "crash", "events")
SYSTEM_PID = 560
_LINES_A_BUFFER = 2000


class Entry(NamedTuple):
    milliseconds: int
    buffer: str
    pid: int
    level: str
    tag: str
    text: str


class Log:
    def __init__(self) -> None:
        self._buffers = {name: deque[Entry](maxlen=_LINES_A_BUFFER) for name in BUFFERS}
        self._latest = 0

    def write(self, buffer: str, pid: int, level: str, tag: str, *lines: str) -> None:
        # On a device, no two commands fall in one millisecond.
        self._latest = max(self._latest + 1, time.time_ns() // 1_000_000)
        self._buffers[buffer] += (Entry(self._latest, buffer, pid, level, tag, e) for e in lines)

    def event(self, tag: str, *fields: object) -> None:
        self.write("events", SYSTEM_PID, "I", tag, f"[{','.join(map(str, fields))}]")

    def entries(self, buffers: list[str]) -> list[Entry]:
        merged = (entry for name in buffers for entry in self._buffers[name])
        return sorted(merged, key=lambda entry: entry.milliseconds)

    def clear(self, buffers: list[str]) -> None:
        for name in buffers:
            self._buffers[name].clear()
