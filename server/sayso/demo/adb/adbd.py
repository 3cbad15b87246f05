"""The daemon on the device: the packet protocol that a real adb server speaks."""

import itertools
import os
import socket
import struct
import threading
from contextlib import suppress
from dataclasses import dataclass

from sayso.demo.adb.listener import Listener, receive, shut_down
from sayso.demo.adb.services import FEATURES, find_service, start_service
from sayso.demo.adb.stream import Stream
from sayso.demo.phone import DemoPhone

_HEADER = struct.Struct("<4sIIIII")
_VERSION = 0x01000001
_MAX_PAYLOAD = 1024 * 1024
_AUTH_TOKEN, _AUTH_PUBLIC_KEY = 1, 3


class Adbd(Listener):
    """Serves one phone on an ephemeral loopback port, for `adb connect HOST:PORT`."""

    def __init__(self, phone: DemoPhone) -> None:
        super().__init__()
        self._phone = phone

    def _serve(self, connection: socket.socket) -> None:
        with self._phone.connection(lambda: shut_down(connection)):
            if self._phone.plugged_in:
                _Transport(self._phone, connection).run()


@dataclass
class _Channel:
    stream: Stream
    may_write: threading.Semaphore


class _Transport:
    """One server's connection, which carries many streams at once."""

    def __init__(self, phone: DemoPhone, connection: socket.socket) -> None:
        self._phone = phone
        self._connection = connection
        self._sending = threading.Lock()
        self._channels: dict[int, _Channel] = {}
        self._ids = itertools.count(1)
        self._max_payload = 4096

    def run(self) -> None:
        try:
            while True:
                command, arg0, arg1, size, _, magic = _HEADER.unpack(
                    receive(self._connection, _HEADER.size)
                )
                if magic != _magic(command) or size > _MAX_PAYLOAD:
                    return
                self._handle(command, arg0, arg1, receive(self._connection, size))
        finally:
            for channel in self._channels.copy().values():
                channel.stream.close()

    def _handle(self, command: bytes, arg0: int, arg1: int, data: bytes) -> None:
        if self._phone.state == "device":
            self._handle_online(command, arg0, arg1, data)
        elif self._phone.state == "unauthorized" and (command, arg0) != (b"AUTH", _AUTH_PUBLIC_KEY):
            # No signature is accepted, and nobody answers the prompt for the server's key.
            self._send(b"AUTH", _AUTH_TOKEN, 0, os.urandom(20))

    def _handle_online(self, command: bytes, arg0: int, arg1: int, data: bytes) -> None:
        if command == b"CNXN":
            self._max_payload = min(arg1, _MAX_PAYLOAD)
            self._send(b"CNXN", _VERSION, self._max_payload, self._banner())
        elif command == b"OPEN":
            self._open(arg0, data.rstrip(b"\0").decode(errors="replace"))
        elif channel := self._channels.get(arg1):
            if command == b"WRTE":
                self._send(b"OKAY", arg1, arg0)
                channel.stream.feed(data)
            elif command == b"OKAY":
                channel.may_write.release()
            elif command == b"CLSE":
                channel.stream.close()

    def _banner(self) -> bytes:
        names = ("ro.product.name", "ro.product.model", "ro.product.device")
        product = "".join(f"{name}={self._phone.properties[name]};" for name in names)
        return f"device::{product}features={FEATURES}".encode()

    def _open(self, remote: int, request: str) -> None:
        service = find_service(self._phone, request)
        if service is None:
            self._send(b"CLSE", 0, remote)
            return
        local, may_write = next(self._ids), threading.Semaphore()
        writing = threading.Lock()

        def send(data: bytes) -> None:
            with writing:
                for at in range(0, len(data), self._max_payload):
                    may_write.acquire()  # Each WRTE waits for the OKAY to the one before.
                    if local not in self._channels:
                        may_write.release()
                        raise BrokenPipeError
                    self._send(b"WRTE", local, remote, data[at : at + self._max_payload])

        def on_close() -> None:
            del self._channels[local]
            may_write.release()
            with suppress(OSError):
                self._send(b"CLSE", local, remote)

        stream = Stream(send=send, on_close=on_close)
        self._channels[local] = _Channel(stream, may_write)
        self._send(b"OKAY", local, remote)
        start_service(service, self._phone, stream)

    def _send(self, command: bytes, arg0: int, arg1: int, data: bytes = b"") -> None:
        header = _HEADER.pack(command, arg0, arg1, len(data), sum(data), _magic(command))
        with self._sending:
            self._connection.sendall(header + data)


def _magic(command: bytes) -> int:
    return int.from_bytes(command, "little") ^ 0xFFFFFFFF
