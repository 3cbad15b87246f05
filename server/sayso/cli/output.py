"""Stdout holds only the result, and everything else goes to stderr."""

import json
import re
import sys

from sayso.wording import visible

# JSON lets these controls through, and a terminal obeys them.
_HIGH_CONTROL = re.compile("[\x7f-\x9f]")


def print_json(value: object) -> None:
    text = json.dumps(value, indent=2, ensure_ascii=False)
    print(_HIGH_CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text), flush=True)


def print_result(text: object) -> None:
    print(visible(str(text)), flush=True)


def print_progress(text: object) -> None:
    print(visible(str(text)), file=sys.stderr, flush=True)
