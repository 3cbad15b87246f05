"""A loopback port with a thread for each connection."""

import socket
import threading
from abc import ABC, abstractmethod
from contextlib import suppress
from typing import Self


class Listener(ABC):
    host = "127.0.0.1"

    def __init__(self) -> None:
        self._socket = socket.create_server((self.host, 0))
        self.port: int = self._socket.getsockname()[1]
        self._connections: set[socket.socket] = set()
        self._closing = False
        self._acceptor = threading.Thread(target=self._accept, daemon=True)

    def start(self) -> Self:
        if not self._acceptor.is_alive():
            self._acceptor.start()
        return self

    def close(self) -> None:
        self._closing = True
        if self._acceptor.is_alive():
            # Closing a socket does not wake `accept` on every system. A connection does.
            with suppress(OSError):
                socket.create_connection((self.host, self.port), timeout=1).close()
            self._acceptor.join(timeout=1)
        self._socket.close()
        for connection in self._connections.copy():
            shut_down(connection)

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.close()

    @abstractmethod
    def _serve(self, connection: socket.socket) -> None: ...

    def _accept(self) -> None:
        while not self._closing:
            with suppress(ConnectionError):
                connection, _ = self._socket.accept()
                self._connections.add(connection)
                threading.Thread(target=self._attend, args=[connection], daemon=True).start()

    def _attend(self, connection: socket.socket) -> None:
        try:
            with connection, suppress(OSError):
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                self._serve(connection)
        finally:
            self._connections.discard(connection)


def receive(connection: socket.socket, size: int) -> bytes:
    """Exactly `size` bytes, or ConnectionError."""
    data = bytearray()
    while len(data) < size:
        chunk = connection.recv(size - len(data))
        if not chunk:
            raise ConnectionResetError
        data += chunk
    return bytes(data)


def shut_down(connection: socket.socket, how: int = socket.SHUT_RDWR) -> None:
    with suppress(OSError):
        connection.shutdown(how)
