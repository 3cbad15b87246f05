"""Turns a parsed word into arguments: field splitting, then file name patterns."""

import glob
import re
from collections.abc import Callable
from fnmatch import fnmatchcase

from sayso.demo.sh.files import FileSystem
from sayso.demo.sh.syntax import Part, Text, Variable, Word


def arguments(word: Word, value_of: Callable[[Part], str], files: FileSystem) -> list[str]:
    fields: list[list[Text]] = [[]]
    for part in _with_home(word):
        value = value_of(part)
        if part.quoted or isinstance(part, Text):
            fields[-1].append(Text(value, part.quoted))
            continue
        for index, piece in enumerate(re.split(r"[ \t\n]+", value)):
            if index:
                fields.append([])
            if piece:
                fields[-1].append(Text(piece, quoted=False))
    return [argument for field in fields if field for argument in _matching_paths(field, files)]


def _with_home(word: Word) -> Word:
    match word:
        case [Text(text, quoted=False), *rest] if text.startswith("~/") or word == [_TILDE]:
            return [Variable("HOME", quoted=True), Text(text[1:], quoted=False), *rest]
    return word


def _matching_paths(field: list[Text], files: FileSystem) -> list[str]:
    literal = "".join(part.text for part in field)
    if not any(re.search(r"[*?[]", part.text) for part in field if not part.quoted):
        return [literal]
    pattern = "".join(glob.escape(part.text) if part.quoted else part.text for part in field)
    paths = [path if literal.startswith("/") else path[1:] for path in files.paths()]
    at_depth = [path for path in paths if path.count("/") == literal.count("/")]
    return [path for path in at_depth if fnmatchcase(path, pattern)] or [literal]


_TILDE = Text("~", quoted=False)
