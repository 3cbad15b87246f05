"""Stdout holds only the result, and everything else goes to stderr."""

import json
import re
import sys

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2, ensure_ascii=False))


def print_result(text: object) -> None:
    print(_harmless(text), flush=True)


def print_progress(text: object) -> None:
    print(_harmless(text), file=sys.stderr, flush=True)


def _harmless(text: object) -> str:
    """Text from a test or a screen must not steer the terminal."""
    return _CONTROL.sub(lambda found: f"\\x{ord(found[0]):02x}", str(text))
