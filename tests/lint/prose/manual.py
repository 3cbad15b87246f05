"""Copies each rule's docstring into its section of docs/diagnostics.md.

python -m tests.lint.prose.manual
"""

import pkgutil
import re
from importlib import import_module

from sayso.lint import prose
from tests.support import ROOT

PAGE = ROOT / "docs" / "diagnostics.md"

_MODULES = [
    import_module(f"{prose.__name__}.{each.name}") for each in pkgutil.iter_modules(prose.__path__)
]
RULES = {module.CODE: module for module in _MODULES if hasattr(module, "CODE")}


def refreshed(page):
    def section(match):
        return f"## {match[1]}\n\n{RULES[match[1]].__doc__}\n" if match[1] in RULES else match[0]

    return re.sub(r"^## (\S+)\n.*?(?=^## |\Z)", section, page, flags=re.MULTILINE | re.DOTALL)


if __name__ == "__main__":
    PAGE.write_text(refreshed(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
