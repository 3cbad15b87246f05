"""The `sync:` service, which carries `adb push` and `adb pull`."""

import stat
import struct

from sayso.demo.adb.stream import Stream
from sayso.demo.sh.files import FileError, FileSystem

_CHUNK_BYTES = 64 * 1024
_MODIFIED = 1_700_000_000  # Clients take a time of 0 to mean that the file is missing.


class _Refused(Exception):
    pass


def serve_sync(files: FileSystem, stream: Stream) -> None:
    try:
        while (header := _header(stream))[0] != b"QUIT":
            kind, size = header
            if kind not in _REQUESTS:
                raise _Refused(f"unknown command {int.from_bytes(kind, 'little'):08x}")
            _REQUESTS[kind](files, stream, stream.read(size).decode(errors="replace"))
    except _Refused as refusal:
        stream.write(_message(b"FAIL", str(refusal).encode()))


def _stat(files: FileSystem, stream: Stream, path: str) -> None:
    fields = (0, 0, 0)
    if files.is_directory(path):
        fields = (stat.S_IFDIR | 0o771, 4096, _MODIFIED)
    elif files.is_file(path):
        fields = (stat.S_IFREG | 0o660, len(files.read(path)), _MODIFIED)
    stream.write(b"STAT" + struct.pack("<III", *fields))


def _recv(files: FileSystem, stream: Stream, path: str) -> None:
    try:
        data = files.read(path)
    except FileError as error:
        raise _Refused(f"open failed: {error}") from error
    for at in range(0, len(data), _CHUNK_BYTES):
        stream.write(_message(b"DATA", data[at : at + _CHUNK_BYTES]))
    stream.write(_message(b"DONE"))


def _send(files: FileSystem, stream: Stream, path_and_mode: str) -> None:
    data = bytearray()
    while (header := _header(stream))[0] == b"DATA":
        data += stream.read(header[1])
    if header[0] != b"DONE":
        raise _Refused("invalid data message")
    try:
        files.write(path_and_mode.rpartition(",")[0], bytes(data), make_parents=True)
    except FileError as error:
        raise _Refused(f"couldn't create file: {error}") from error
    stream.write(_message(b"OKAY"))


def _header(stream: Stream) -> tuple[bytes, int]:
    return stream.read(4), int.from_bytes(stream.read(4), "little")


def _message(kind: bytes, data: bytes = b"") -> bytes:
    return kind + struct.pack("<I", len(data)) + data


_REQUESTS = {b"STAT": _stat, b"RECV": _recv, b"SEND": _send}
