"""What a running program is given."""

import getopt
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from sayso.demo.sh.files import FileError, FileSystem, absolute

Write = Callable[[bytes], None]


class Failure(Exception):
    """Ends a program with a message on stderr and an exit status."""

    def __init__(self, message: str, status: int = 1) -> None:
        super().__init__(message)
        self._status = status

    def report(self, streams: "Streams") -> int:
        if str(self):
            streams.err(f"{self}\n".encode())
        return self._status


@dataclass(frozen=True)
class Streams:
    out: Write
    err: Write
    stdin: bytes = b""
    terminal: Write | None = None

    def open(self, files: FileSystem, path: str, *, append: bool = False) -> Write:
        """Open a file or a device for writing."""
        devices: dict[str, Write | None] = {
            "/dev/null": lambda _: None,
            "/dev/stdout": self.out,
            "/dev/stderr": self.err,
            "/dev/tty": self.terminal,
        }
        if (path := absolute(path)) not in devices:
            (files.append if append else files.write)(path, b"")
            return partial(files.append, path)
        if (device := devices[path]) is None:
            raise FileError("No such device or address")
        return device


@dataclass(frozen=True)
class Process:
    name: str
    args: list[str]
    streams: Streams
    files: FileSystem
    pause: Callable[[float], None]
    environment: Mapping[str, str]

    def print(self, *lines: str) -> None:
        self.streams.out("".join(f"{line}\n" for line in lines).encode())

    def warn(self, *lines: str) -> None:
        self.streams.err("".join(f"{line}\n" for line in lines).encode())

    def options(self, letters: str) -> tuple[list[tuple[str, str]], list[str]]:
        """The options and the operands, with `letters` as for getopt."""
        try:
            return getopt.gnu_getopt(self.args, letters)
        except getopt.GetoptError as error:
            problem = f"Unknown option '{error.opt}'"
            if error.opt in letters:
                problem = f"Missing argument to -{error.opt}"
            raise Failure(f'{self.name}: {problem} (see "{self.name} --help")') from error


Program = Callable[[Process], int]
