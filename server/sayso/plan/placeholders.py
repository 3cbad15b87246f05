"""`{{ctx.NAME}}`, `{{env.NAME}}`, `{{arg.NAME}}`, `{{uuid}}`, `{{timestamp}}` and `{{run_id}}`."""

import re
from collections.abc import Callable, Mapping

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


def fill_arguments(text: str, arguments: Mapping[str, str]) -> str:
    return substitute(text, argument_values(arguments))


def argument_values(arguments: Mapping[str, str]) -> Callable[[str], str]:
    """Gives each `arg.NAME` its value, and leaves every other placeholder for the run."""
    values = {f"arg.{name}": value for name, value in arguments.items()}
    return lambda name: values.get(name, f"{{{{{name}}}}}")
