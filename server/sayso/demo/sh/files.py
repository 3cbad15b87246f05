"""A file system in memory. The working directory is always the root."""

import posixpath
from collections.abc import Iterable
from pathlib import PurePosixPath

_MISSING = "No such file or directory"


class FileError(Exception):
    """Its text is the C library's, such as "No such file or directory"."""


class FileSystem:
    def __init__(self, *, writable: Iterable[str]) -> None:
        self._writable = tuple(f"{directory}/" for directory in writable)
        self._files: dict[str, bytes] = {}
        self._directories = {parent for root in self._writable for parent in _parents(root + "x")}

    def paths(self) -> list[str]:
        return sorted({*self._files, *self._directories} - {"/"})

    def is_file(self, path: str) -> bool:
        return absolute(path) in self._files

    def is_directory(self, path: str) -> bool:
        return absolute(path) in self._directories

    def read(self, path: str) -> bytes:
        if absolute(path) == "/dev/null":
            return b""
        self._refuse_directory(path)
        data = self._files.get(absolute(path))
        if data is None:
            raise FileError(_MISSING)
        return data

    def write(self, path: str, data: bytes, *, make_parents: bool = False) -> None:
        path = absolute(path)
        self._refuse_directory(path)
        if not (make_parents or self.is_directory(posixpath.dirname(path))):
            raise FileError(_MISSING)
        if not path.startswith(self._writable):
            raise FileError("Read-only file system")
        self._directories.update(_parents(path))
        self._files[path] = data

    def append(self, path: str, data: bytes) -> None:
        self.write(path, self._files.get(absolute(path), b"") + data)

    def remove(self, path: str) -> None:
        self._refuse_directory(path)
        if self._files.pop(absolute(path), None) is None:
            raise FileError(_MISSING)

    def _refuse_directory(self, path: str) -> None:
        if self.is_directory(path):
            raise FileError("Is a directory")


def absolute(path: str) -> str:
    return posixpath.normpath("/" + path.lstrip("/"))


def _parents(path: str) -> list[str]:
    return [str(parent) for parent in PurePosixPath(path).parents]
