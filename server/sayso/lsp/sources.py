"""The text of every file in use: the editor's buffer if it is open, and else what the disk held."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from lsprotocol import types

from sayso.errors import InputError
from sayso.files import MAX_FILE_BYTES, read_text
from sayso.lsp.text import Text
from sayso.lsp.uris import path_of, spelling_of


@dataclass(slots=True)
class Buffer:
    uri: str
    path: Path
    version: int
    text: Text


class Sources:
    def __init__(self) -> None:
        self.encoding = "utf-16"
        # A file that is open under two names, through a link, has two buffers.
        self._buffers: dict[str | None, Buffer] = {}
        self._last_edited: dict[Path, Buffer] = {}
        # None for a file that was missing or could not be read.
        self._disk: dict[Path, Text | None] = {}

    @property
    def open_paths(self) -> Iterable[Path]:
        return self._last_edited.keys()

    @property
    def disk_paths(self) -> Iterable[Path]:
        """Those that were read or looked for."""
        return self._disk.keys()

    def buffer(self, path: Path) -> Buffer | None:
        return self._last_edited.get(path)

    def path_of(self, uri: str) -> Path | None:
        buffer = self._buffers.get(spelling_of(uri))
        return buffer.path if buffer else path_of(uri)

    def uri_of(self, path: Path) -> str:
        return buffer.uri if (buffer := self.buffer(path)) else path.as_uri()

    def text(self, path: Path) -> Text:
        """As the compiler last saw it. No I/O."""
        buffer = self.buffer(path)
        return buffer.text if buffer else self._disk.get(path) or Text("", self.encoding)

    def read(self, path: Path) -> str:
        """For the compiler. Raises FileNotFoundError or InputError."""
        if buffer := self.buffer(path):
            content = buffer.text.content
            if len(content.encode(errors="replace")) > MAX_FILE_BYTES:
                raise InputError(f"{path.name} is over the limit of 2 MB for a file; split it")
            return content
        self._disk[path] = None
        content = read_text(path)
        self._disk[path] = Text(content, self.encoding)
        return content

    def reload(self, path: Path) -> bool:
        """Whether a file that is not open may differ from when it was read."""
        before = self._disk.get(path)
        try:
            content = self.read(path)
        except FileNotFoundError:
            return before is not None
        except InputError:
            return True
        return before is None or before.content != content

    def open(self, path: Path, item: types.TextDocumentItem) -> None:
        buffer = Buffer(item.uri, path, item.version, Text(item.text, self.encoding))
        self._buffers[spelling_of(item.uri)] = self._last_edited[path] = buffer
        self._disk.pop(path, None)

    def edit(self, params: types.DidChangeTextDocumentParams) -> Path | None:
        buffer = self._buffers.get(spelling_of(params.text_document.uri))
        if buffer is None:
            return None
        for change in params.content_changes:
            buffer.text = buffer.text.edited(change)
        buffer.version = params.text_document.version
        self._last_edited[buffer.path] = buffer
        return buffer.path

    def close(self, uri: str) -> Buffer | None:
        closed = self._buffers.pop(spelling_of(uri), None)
        if closed is None:
            return None
        del self._last_edited[closed.path]
        for buffer in self._buffers.values():
            if buffer.path == closed.path:
                self._last_edited[buffer.path] = buffer
        return closed
