"""Makes another party's words fit to show: short, on one line, and with no key in them."""

import re
from collections.abc import Iterable

_MOST_CHARACTERS = 300
# Providers echo a wrong key with its middle starred out, so it no longer equals ours.
_KEY_SHAPE = r"\bsk-[\w*.-]{6,}|(?<![\w-])[\w-]*\*{4,}[\w-]*"


def excerpt(text: str, secrets: Iterable[str]) -> str:
    patterns = [_pattern(secret) for secret in sorted(secrets, key=len, reverse=True) if secret]
    # A long page of any shape stays cheap, and the cut is far past what is shown.
    text = re.sub("|".join([*patterns, _KEY_SHAPE]), "[hidden]", text[:5000])
    line = " ".join("".join(each if each.isprintable() else " " for each in text).split())
    return line if len(line) <= _MOST_CHARACTERS else f"{line[:_MOST_CHARACTERS]}…"


def _pattern(secret: str) -> str:
    # A local server's key is often a letter or a short word, which is part of other words too.
    return re.escape(secret) if len(secret) >= 8 else rf"(?<!\w){re.escape(secret)}(?!\w)"
