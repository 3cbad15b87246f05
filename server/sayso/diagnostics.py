"""Places in a file, and what Sayso has to say about them."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple


class Position(NamedTuple):
    """Both count from 0, the column in code points. Lines end at LF, CRLF or CR alone."""

    line: int
    column: int


class Span(NamedTuple):
    start: Position
    end: Position

    @classmethod
    def on_line(cls, line: int, start: int, end: int) -> "Span":
        return cls(Position(line, start), Position(line, end))


FILE_START = Span.on_line(0, 0, 0)


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    HINT = "hint"


@dataclass(frozen=True, slots=True)
class Fix:
    """Text to put in place of a span of the diagnostic's file."""

    title: str
    span: Span
    text: str


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """An error keeps its test from running."""

    file: Path
    span: Span
    code: str
    message: str
    severity: Severity = Severity.ERROR
    fixes: tuple[Fix, ...] = ()
