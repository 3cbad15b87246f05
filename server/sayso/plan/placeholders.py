"""`{{ctx.NAME}}`, `{{env.NAME}}`, `{{arg.NAME}}`, `{{uuid}}`, `{{timestamp}}` and `{{run_id}}`."""

import re
from collections.abc import Callable

PLACEHOLDER = re.compile(r"\{\{([^{}]*)\}\}")
NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_-]*")
GENERATED = ("uuid", "timestamp", "run_id")

_KNOWN = re.compile(rf"(?:ctx|env|arg)\.{NAME.pattern}|{'|'.join(GENERATED)}")


def placeholders_in(text: str) -> list[str]:
    """Their names, such as `env.PASSWORD`."""
    return [name.strip() for name in PLACEHOLDER.findall(text)]


def substitute(text: str, value_of: Callable[[str], str]) -> str:
    """One pass, so a value that looks like a placeholder stays as it is."""
    return PLACEHOLDER.sub(lambda match: value_of(match[1].strip()), text)


def check_placeholders(text: str) -> None:
    """Raises ValueError for a placeholder that nothing could fill."""
    for name in placeholders_in(text):
        if not _KNOWN.fullmatch(name):
            raise ValueError(
                f"unknown placeholder {{{{{name}}}}}; use {{{{env.NAME}}}}, {{{{ctx.NAME}}}}, "
                "{{arg.NAME}}, {{uuid}}, {{timestamp}} or {{run_id}}"
            )
