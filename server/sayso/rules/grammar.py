"""Loads `grammars/forms.toml`, and parses a sentence with it."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from sayso.grammar_files import load_toml
from sayso.rules.patterns import Attempt, Choice, Mark, Match, Pattern, PatternReader, Series
from sayso.rules.slots import SLOTS
from sayso.rules.tokens import Token, tokenize

# No tester writes a longer step, and the bound keeps any sentence quick to refuse.
MAX_TOKENS = 100


@dataclass(frozen=True, slots=True)
class Form:
    group: str
    says: list[str]
    kind: str = "action"
    command: str = ""
    build: str = "command"
    examples: tuple[str, ...] = ()


class Grammar(NamedTuple):
    forms: list[Form]
    phrases: dict[str, Pattern]
    vocabulary: frozenset[str]


class Parse(NamedTuple):
    tokens: list[Token]
    match: Match | None
    # Without a match: how many tokens made sense.
    understood: int = 0


@cache
def grammar() -> Grammar:
    declared = load_toml("forms.toml")
    phrases: dict[str, Pattern] = {}
    reader = PatternReader(phrases, SLOTS)
    phrases.update({name: reader.read(text) for name, text in declared["phrases"].items()})
    forms = [Form(**form) for form in declared["form"]]
    for kind in {form.kind for form in forms}:
        phrases[kind] = Choice(
            [
                Series((reader.read(text), Mark("form", str(number))))
                for number, form in enumerate(forms)
                if form.kind == kind
                for text in form.says
            ]
        )
    return Grammar(forms, phrases, frozenset(reader.vocabulary))


def form_of(match: Match) -> Form:
    return grammar().forms[int(match.all("form")[0].value)]


@lru_cache(maxsize=4096)
def parse(sentence: str) -> Parse:
    tokens = tokenize(sentence)
    if not 0 < len(tokens) <= MAX_TOKENS:
        return Parse(tokens, None)
    attempt = Attempt(tokens, [*(token.key for token in tokens), ""])
    kept = grammar().phrases["sentence"].match(attempt, 0).get(len(tokens))
    if kept is None:
        return Parse(tokens, None, attempt.understood)
    return Parse(tokens, Match("sentence", 0, len(tokens), kept))
