"""Wording that the terminal and the reports share."""

import re
from collections import Counter
from collections.abc import Sequence

from sayso.runs.manifest import ResultEntry, located_message
from sayso.wording import counted

# Controls, what XML forbids, and the marks that turn the text after them around.
_UNSAFE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
MARKS = {"passed": "ok  ", "failed": "FAIL", "skipped": "skip", "open": "open"}


def visible(text: str) -> str:
    """Text from a test or a screen, with what could steer its reader spelt out."""
    return _UNSAFE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def duration(ms: int) -> str:
    if ms < 1000:
        return f"{ms} ms"
    minutes, seconds = divmod(round(ms / 1000), 60)
    return f"{minutes} min {seconds} s" if minutes else f"{ms / 1000:.1f} s"


def summary(tests: Sequence[ResultEntry]) -> str:
    """`12 tests: 1 failed, 11 passed (2 flaky)`."""
    counts = Counter(test["outcome"] for test in sorted(tests, key=lambda test: test["ok"]))
    outcomes = ", ".join(f"{count} {name.replace('-', ' ')}" for name, count in counts.items())
    flaky = sum(test["flaky"] for test in tests)
    return (
        counted(len(tests), "test")
        + (f": {outcomes}" if outcomes else "")
        + (f" ({flaky} flaky)" if flaky else "")
    )


def remarks(test: ResultEntry) -> list[str]:
    """Its diagnostics and repairs, and why it failed."""
    return [
        *(
            "{file}:{line}:{column}: {severity}: {message} [{code}]".format_map(each)
            for each in test["diagnostics"]
        ),
        *("repair ({state}): {before} → {after}".format_map(e) for e in test["repairDetails"]),
        *([] if test["ok"] else [located_message(test)]),
    ]
