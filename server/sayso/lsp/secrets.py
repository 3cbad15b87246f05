"""The secrets that a device's screen may show, and those that were typed while recording."""

from __future__ import annotations

import os
from collections import ChainMap
from itertools import count
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sayso.compiler import CompiledTest
    from sayso.settings import Settings


class SecretStore:
    """It holds them in memory alone. It reads the `env_file`, so it is for worker threads."""

    def __init__(self) -> None:
        self._typed: dict[str, str] = {}
        self._used: set[str] = set()
        # For runs, so that a test that was just recorded replays.
        self.env: ChainMap[str, str] = ChainMap(self._typed, os.environ)

    def values(self, test: CompiledTest) -> dict[str, str]:
        """By name: the `env_file`, and all that tests have used. Raises InputError."""
        from sayso.plan.placeholders import placeholders_in

        texts = (text for each in test.sentences for text in (each.text, *each.arguments.values()))
        names = (name for text in texts for name in placeholders_in(text))
        self._used |= {name.removeprefix("env.") for name in names if name.startswith("env.")}
        in_file = _in_file(test.settings)
        # Once the author has set a variable, what was typed must not hide it.
        for name in [name for name in list(self._typed) if in_file.get(name)]:
            self._typed.pop(name, None)
        known = {*self._used, *in_file, *self._typed}
        return {name: v for name in sorted(known) if (v := self.env.get(name) or in_file.get(name))}

    def name_of(self, value: str, test: CompiledTest) -> str | None:
        return next((name for name, each in self.values(test).items() if each == value), None)

    def keep(self, value: str, wanted_name: str, test: CompiledTest) -> str:
        """Gives the variable that now holds the value."""
        taken = {**self.values(test), **os.environ}
        names = (wanted_name if n == 1 else f"{wanted_name}_{n}" for n in count(1))
        name = next(each for each in names if taken.get(each, value) == value)
        if name not in taken:
            self._typed[name] = value
        self._used.add(name)
        return name

    def is_only_here(self, name: str) -> bool:
        return name in self._typed


def _in_file(settings: Settings) -> dict[str, str]:
    from sayso.runs.environment import values_for

    return dict(values_for(settings, {}))
