"""Documents' URIs, and the files that they stand for."""

from pathlib import Path
from urllib.parse import quote

from pygls.uris import to_fs_path

from sayso.files import absolute

_UNTITLED = "untitled:"


def spelling_of(uri: str) -> str | None:
    """The same for `file:///c%3A/a` and `file:///C:/a`, and None for what is not a file. No I/O.

    A document that was never saved stands in the working folder.
    """
    if uri.startswith(_UNTITLED):
        return quote(uri.removeprefix(_UNTITLED), safe="") or None
    try:
        return to_fs_path(uri) or None
    except ValueError:
        return None


def path_of(uri: str) -> Path | None:
    spelling = spelling_of(uri)
    try:
        return absolute(spelling) if spelling else None
    except (OSError, ValueError, RuntimeError):
        return None


def uri_under(folder: str, relative: Path) -> str:
    return f"{folder.rstrip('/')}/{quote(relative.as_posix(), errors='surrogateescape')}"
