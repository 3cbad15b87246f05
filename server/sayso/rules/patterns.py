"""The pattern language of `grammars/forms.toml`, and matching tokens against it.

A pattern gives every way it can match at a position, best first and one for each end. Phrases are
matched once a position, so no sentence takes exponential time.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from sayso.prose.lexicon import third_person
from sayso.rules.tokens import Token

Kept = tuple[tuple[str, Any], ...]
Ways = dict[int, Kept]
# A slot gives each position where it can end, with the value that it read.
Slot = Callable[[Sequence[Token], int], Iterator[tuple[int, str]]]


class Match(NamedTuple):
    """What a phrase or slot covered, from token `start` up to `end`."""

    name: str
    start: int
    end: int
    kept: Kept = ()
    value: str = ""

    def all(self, key: str) -> list["Match"]:
        return [match for name, match in self.kept if name == key]

    def get(self, key: str) -> "Match | None":
        return next((match for name, match in self.kept if name == key), None)

    def has(self, key: str) -> bool:
        return self.get(key) is not None

    def text(self, key: str) -> str | None:
        match = self.get(key)
        return None if match is None else match.value


@dataclass(slots=True)
class Attempt:
    """One sentence being matched."""

    tokens: Sequence[Token]
    # Each token's key, and one more for the end.
    keys: Sequence[str]
    memo: dict[tuple[str, int], Ways] = field(default_factory=dict)
    # How many tokens some pattern recognised in a row, which shows where a sentence went astray.
    understood: int = 0


class Pattern(Protocol):
    def match(self, attempt: Attempt, at: int) -> Ways: ...

    def first_words(self) -> frozenset[str] | None:
        """The words that a match must start with, or None if it can start otherwise."""


@dataclass(slots=True)
class Word:
    words: frozenset[str]

    def match(self, attempt: Attempt, at: int) -> Ways:
        if attempt.keys[at] not in self.words:
            return {}
        attempt.understood = max(attempt.understood, at + 1)
        return {at + 1: ()}

    def first_words(self) -> frozenset[str] | None:
        return self.words


@dataclass(slots=True)
class Mark:
    key: str
    value: str

    def match(self, attempt: Attempt, at: int) -> Ways:
        return {at: ((self.key, Match("mark", at, at, value=self.value)),)}

    def first_words(self) -> frozenset[str] | None:
        return None


@dataclass(slots=True)
class Series:
    parts: Sequence[Pattern]

    def match(self, attempt: Attempt, at: int) -> Ways:
        ways: Ways = {at: ()}
        for part in self.parts:
            ways = _extended(ways, part, attempt)
            if not ways:
                break
        return ways

    def first_words(self) -> frozenset[str] | None:
        return self.parts[0].first_words() if self.parts else None


@dataclass(slots=True)
class Choice:
    options: Sequence[Pattern]
    _by_first_word: dict[str, list[Pattern]] | None = None

    def match(self, attempt: Attempt, at: int) -> Ways:
        index = self._by_first_word or self._index()
        ways: Ways = {}
        for option in index.get(attempt.keys[at], index[""]):
            for end, kept in option.match(attempt, at).items():
                ways.setdefault(end, kept)
        return ways

    def first_words(self) -> frozenset[str] | None:
        index = self._by_first_word or self._index()
        return None if index[""] else frozenset(index) - {""}

    def _index(self) -> dict[str, list[Pattern]]:
        index: dict[str, list[Pattern]] = {"": []}
        for option in self.options:
            words = option.first_words()
            for word in index if words is None else words:
                index.setdefault(word, index[""].copy()).append(option)
        self._by_first_word = index
        return index


@dataclass(slots=True)
class Repeated:
    part: Pattern

    def match(self, attempt: Attempt, at: int) -> Ways:
        ways: Ways = {at: ()}
        latest = ways
        while latest:
            further = _extended(latest, self.part, attempt)
            latest = {end: kept for end, kept in further.items() if end not in ways}
            ways = {**latest, **ways}
        return ways

    def first_words(self) -> frozenset[str] | None:
        return None


@dataclass(slots=True)
class Phrase:
    """A named pattern. With a `key` it is kept as one Match; without, it stands in place."""

    name: str
    key: str | None
    phrases: Mapping[str, Pattern]

    def match(self, attempt: Attempt, at: int) -> Ways:
        ways = attempt.memo.get((self.name, at))
        if ways is None:
            ways = attempt.memo[self.name, at] = self.phrases[self.name].match(attempt, at)
        if self.key is None or not ways:
            return ways
        return {end: ((self.key, Match(self.name, at, end, kept)),) for end, kept in ways.items()}

    def first_words(self) -> frozenset[str] | None:
        return self.phrases[self.name].first_words()


@dataclass(slots=True)
class SlotPattern:
    name: str
    key: str
    read: Slot

    def match(self, attempt: Attempt, at: int) -> Ways:
        ways: Ways = {}
        for end, value in self.read(attempt.tokens, at):
            ways[end] = ((self.key, Match(self.name, at, end, value=value)),)
            if end > at and not attempt.keys[at]:
                attempt.understood = max(attempt.understood, end)
        return ways

    def first_words(self) -> frozenset[str] | None:
        return None


def _extended(ways: Ways, part: Pattern, attempt: Attempt) -> Ways:
    extended: Ways = {}
    for at, kept in ways.items():
        for end, more in part.match(attempt, at).items():
            if end not in extended:
                extended[end] = kept + more
    return extended


_SYNTAX = re.compile(r"'[()]'|[()\[\]|*]|[^\s()\[\]|*]+")
_NOTHING = Series(())


@dataclass(slots=True)
class PatternReader:
    """Turns the text of patterns into patterns, and notes each word that they use."""

    phrases: Mapping[str, Pattern]
    slots: Mapping[str, Slot]
    vocabulary: set[str] = field(default_factory=set)

    def read(self, text: str) -> Pattern:
        pieces = _SYNTAX.findall(text)[::-1]
        pattern = self._choice(pieces)
        if pieces:
            raise ValueError(f"unexpected {pieces[-1]} in the pattern {text}")
        return pattern

    def _choice(self, pieces: list[str]) -> Pattern:
        options = [self._series(pieces)]
        while pieces and pieces[-1] == "|":
            pieces.pop()
            options.append(self._series(pieces))
        return options[0] if len(options) == 1 else Choice(options)

    def _series(self, pieces: list[str]) -> Pattern:
        parts: list[Pattern] = []
        while pieces and pieces[-1] not in "|)]":
            piece = pieces.pop()
            if piece == "*":
                parts[-1] = Repeated(parts[-1])
            elif piece in "([":
                inner = self._choice(pieces)
                pieces.pop()
                parts.append(inner if piece == "(" else Choice((inner, _NOTHING)))
            else:
                parts.append(self._atom(piece))
        return parts[0] if len(parts) == 1 else Series(parts)

    def _atom(self, piece: str) -> Pattern:
        if piece[0] == "<":
            return Phrase(piece[1:-1], None, self.phrases)
        if piece[0] == "{":
            key, _, name = piece[1:-1].partition(":")
            name = name or key
            if name in self.slots:
                return SlotPattern(name, key, self.slots[name])
            return Phrase(name, key, self.phrases)
        if piece[0] == "+":
            key, _, value = piece[1:].partition("=")
            return Mark(key, value or "true")
        words = set()
        for word in [piece[1]] if piece in ("'('", "')'") else piece.split("/"):
            words |= {word[:-1], third_person(word[:-1])} if word.endswith("~") else {word}
        self.vocabulary |= words
        return Word(frozenset(words))
