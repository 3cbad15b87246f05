"""The byte stream between one client and one device service, whichever front carries it."""

import threading
from collections.abc import Callable


class Stream:
    """The front feeds it. The service reads and writes, and gets ConnectionError at its end."""

    def __init__(self, *, send: Callable[[bytes], None], on_close: Callable[[], None]) -> None:
        self._send = send
        self._on_close = on_close
        self._received = bytearray()
        self._changed = threading.Condition()
        self._closed = False

    def feed(self, data: bytes) -> None:
        with self._changed:
            self._received += data
            self._changed.notify_all()

    def read(self, size: int) -> bytes:
        with self._changed:
            self._changed.wait_for(lambda: len(self._received) >= size or self._closed)
            if len(self._received) < size:
                raise ConnectionResetError
            data = bytes(self._received[:size])
            del self._received[:size]
            return data

    def read_through(self, end: bytes) -> bytes:
        with self._changed:
            self._changed.wait_for(lambda: end in self._received or self._closed)
            if end not in self._received:
                raise ConnectionResetError
            return self.read(self._received.index(end) + len(end))

    def write(self, data: bytes) -> None:
        if self._closed:
            raise BrokenPipeError
        self._send(data)

    def pause(self, seconds: float) -> None:
        """Sleep, unless the stream ends first: a hang-up kills what the client started."""
        with self._changed:
            if self._changed.wait_for(lambda: self._closed, min(seconds, threading.TIMEOUT_MAX)):
                raise ConnectionResetError

    def close(self) -> None:
        with self._changed:
            if self._closed:
                return
            self._closed = True
            self._changed.notify_all()
        self._on_close()
