"""The words and patterns of grammars/fidelity.toml."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from sayso.grammar_files import load_toml


@dataclass(frozen=True, slots=True)
class Intent:
    """What a clause asks for: one step of `needs`, perhaps with steps of `allows`."""

    name: str
    says: str
    needs: frozenset[str]
    allows: frozenset[str]


def table(name: str) -> dict[str, Any]:
    entries: dict[str, Any] = load_toml("fidelity.toml")[name]
    return entries


@cache
def words(name: str) -> frozenset[str]:
    return frozenset(table("words")[name].split())


@cache
def pattern(source: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?:{_expanded(source)})(?!\S)")


@cache
def cue(name: str) -> re.Pattern[str]:
    return pattern(f"<{name}>")


@cache
def intents() -> tuple[Intent, ...]:
    return tuple(
        Intent(
            row["name"],
            row["says"],
            frozenset(row["needs"].split()),
            frozenset(row.get("allows", "").split()),
        )
        for row in load_toml("fidelity.toml")["intent"]
    )


@cache
def intent_named(name: str) -> Intent:
    return next(intent for intent in intents() if intent.name == name)


@lru_cache(maxsize=4096)
def intent_of(text: str) -> Intent:
    return next(
        (intent for intent in intents() if pattern(intent.says).match(text)), intent_named("vague")
    )


def _expanded(source: str) -> str:
    source = re.sub(r"\n {0,2}", "", source.lstrip())
    source = re.sub(r"<([a-z-]+)>", lambda m: f"(?:{_expanded(table('cues')[m[1]])})", source)
    return re.sub(r"([a-z]?)~", _inflections, source)


def _inflections(match: re.Match[str]) -> str:
    last = match[1]
    if last == "e":
        return "(?:e[sd]?|e?ing)"
    return f"{last}(?:e?s|{last or '[a-z]'}?(?:ed|ing))?"
