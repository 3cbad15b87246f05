"""The values of placeholders during one attempt at one test, and the masking of secret ones."""

import re
import time
import uuid
from collections.abc import Mapping
from urllib.parse import quote

from sayso.plan.filling import filled
from sayso.plan.gate import check_node
from sayso.plan.nodes import Node, Plan
from sayso.plan.placeholders import placeholders_in
from sayso.replay.failures import StepFailed
from sayso.wording import quoted

# A shorter secret is masked only as a word of its own, or "1" would be taken out of every number.
_SHORTEST_INSIDE_A_WORD = 4
_TELLING_RUN = 3


class Secrets:
    """Values from `env`, by name."""

    def __init__(self, values: Mapping[str, str]) -> None:
        self._values = {
            f"{{{{env.{name}}}}}": value for name, value in values.items() if value.strip()
        }
        self._spellings: dict[str, str] = {}
        self._masks: list[str] = []
        for mask, value in self._values.items():
            self._add(value, mask)
            # A log is masked line by line.
            for line in value.splitlines():
                if len(line.strip()) >= _SHORTEST_INSIDE_A_WORD:
                    self._add(line, mask)

    @classmethod
    def of_plan(cls, plan: Plan, env: Mapping[str, str]) -> "Secrets":
        used = (each.partition(".") for each in placeholders_in(plan.model_dump_json()))
        return cls({name: env.get(name, "") for kind, _, name in used if kind == "env"})

    def __bool__(self) -> bool:
        return bool(self._masks)

    def mask(self, text: str) -> str:
        if not self._masks:
            return text
        return self._pattern.sub(lambda found: self._masks[(found.lastindex or 1) - 1], text)

    def are_in(self, text: str) -> bool:
        return self.mask(text) != text

    def notice(self, text: str) -> None:
        """Masks `text` from now on, if it is a secret that a field has cut short or formatted."""
        bare = _bare(text)
        runs = [bare[at : at + _TELLING_RUN] for at in range(max(1, len(bare) - _TELLING_RUN + 1))]
        if not bare or len(text.strip()) < _TELLING_RUN or self.are_in(text):
            return
        for mask, value in self._values.items():
            if 2 * sum(run in _bare(value) for run in runs) >= len(runs):
                self._add(text, mask)

    def _add(self, value: str, mask: str) -> None:
        # A mask is masked as itself, so that masking twice changes nothing.
        spellings = (mask, value.strip(), quoted(value)[1:-1], quote(value, errors="replace"))
        self._spellings |= dict.fromkeys(spellings, mask)
        longest_first = sorted(self._spellings, key=len, reverse=True)
        self._masks = [self._spellings[spelling] for spelling in longest_first]
        self._pattern = re.compile("|".join(map(_group_for, longest_first)), re.IGNORECASE)


def _bare(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def _group_for(spelling: str) -> str:
    group = f"({re.escape(spelling)})"
    return group if len(spelling) >= _SHORTEST_INSIDE_A_WORD else rf"(?<!\w){group}(?!\w)"


class Variables:
    def __init__(self, env: Mapping[str, str], run_id: str) -> None:
        self.ctx: dict[str, str] = {}
        self._env = env
        self._generated = {
            "uuid": str(uuid.uuid4()),
            "timestamp": str(time.time_ns() // 1_000_000),
            "run_id": run_id,
        }

    def fill(self, node: Node) -> Node:
        """Raises StepFailed."""
        try:
            ready = filled(node, self._value)
            check_node(ready, filled=True)
        except ValueError as error:
            raise StepFailed(f"with its placeholders filled in, {error}") from error
        return ready

    def _value(self, placeholder: str) -> str:
        kind, _, name = placeholder.partition(".")
        if kind == "env":
            value = self._env.get(name)
            advice = f"set {name} in the environment, or in the env_file that sayso.toml names"
        elif kind == "ctx":
            value = self.ctx.get(name)
            advice = (
                f"an earlier step must store it, as in: Remember the text of `total` as {name}."
            )
        else:
            value, advice = self._generated.get(placeholder), "only an @include gives arguments"
        if not value:
            state = "not set" if value is None else "empty"
            raise StepFailed(f"{{{{{placeholder}}}}} is {state}; {advice}")
        return value
