"""Writes the command table into docs/plans.md: `python -m tests.plan.manual`."""

import re

from sayso.plan import values
from sayso.plan.commands import COMMANDS
from tests.support import ROOT

PAGE = ROOT / "docs" / "plans.md"


def refreshed(page):
    rows = [
        f"| `{spec.usage.replace('|', chr(92) + '|')}` | {spec.summary} |"
        for spec in COMMANDS.values()
    ]
    lists = {
        "Keys": values.KEYS,
        "Permissions": values.PERMISSIONS,
        "Device settings": values.DEVICE_SETTINGS,
    }
    words = [
        f"- {title}: {', '.join(f'`{name}`' for name in names)}" for title, names in lists.items()
    ]
    text = "\n".join(["", "", "| Command | Does |", "|---|---|", *rows, "", *words, "", ""])
    return re.sub(r"(?s)(?<=manual -->).*(?=<!-- End)", lambda _: text, page)


if __name__ == "__main__":
    PAGE.write_text(refreshed(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
