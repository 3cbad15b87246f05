"""An `@include` line: its path and its arguments."""

import re
from dataclasses import dataclass

from sayso.diagnostics import Span
from sayso.plan.placeholders import NAME, check_placeholders
from sayso.prose.quoting import QUOTED, VERBATIM
from sayso.wording import quoted

_FIRST_ARGUMENT = re.compile(rf"\s{NAME.pattern}\s?=")
_ARGUMENT = re.compile(
    rf"\s*({NAME.pattern})\s?=(?:\s?({QUOTED})|((?:\{{\{{[^{{}}]*\}}\}}|[^\s\"“”])+))(?=\s|$)"
)


@dataclass(frozen=True, slots=True)
class Include:
    span: Span
    path: str
    arguments: tuple[tuple[str, str], ...]


def parse_include(text: str, span: Span) -> Include:
    """Raises ValueError."""
    rest = text[len("@include") :].removeprefix(":").strip()
    if in_quotes := VERBATIM.match(rest):
        path, at = in_quotes[0][1:-1], in_quotes.end()
    else:
        at = first.start() if (first := _FIRST_ARGUMENT.search(rest)) else len(rest)
        path = rest[:at].strip()
    if not path or "\0" in path:
        raise ValueError("@include needs a file, as in: @include _login.md")
    return Include(span, path.replace("\\", "/"), _arguments(rest, at))


def _arguments(text: str, at: int) -> tuple[tuple[str, str], ...]:
    arguments: dict[str, str] = {}
    while at < len(text):
        argument = _ARGUMENT.match(text, at)
        if argument is None:
            raise ValueError(
                f'{quoted(text[at:].strip())} is not an argument; write each as name="value"'
            )
        name, value = argument[1], argument[2][1:-1] if argument[2] else argument[3]
        if name in arguments:
            raise ValueError(f"the argument {name} is given twice; keep one")
        check_placeholders(value)
        arguments[name] = value
        at = argument.end()
    return tuple(arguments.items())
