"""The manual's page of diagnostics, which is installed with the server."""

from functools import cache

from sayso.grammar_files import GRAMMARS

_PAGE = GRAMMARS.with_name("docs") / "diagnostics.md"


@cache
def link_to(code: str) -> str:
    """By its line, since an editor opens the page as text."""
    lines = _PAGE.read_text(encoding="utf-8").splitlines()
    number = lines.index(f"## {code}") + 1 if f"## {code}" in lines else 1
    return f"{_PAGE.as_uri()}#L{number}"
