"""Fixtures with a `$0` for the cursor, and edits applied as an editor would."""

from tests.lsp.client import RICH

WRITING = {
    **RICH,
    "general": {"markdown": {"parser": "marked"}},
    "textDocument": {"completion": {"completionItem": {"snippetSupport": True}}},
    "workspace": {
        **RICH["workspace"],
        "configuration": True,
        "workspaceEdit": {"resourceOperations": ["create"]},
        "fileOperations": {"willRename": True},
    },
}


def at_cursor(editor, path, marked):
    """Opens the text, and gives the parameters of a request at its `$0`."""
    before = marked[: marked.index("$0")].split("\n")
    editor.open(path, marked.replace("$0", ""))
    position = {"line": len(before) - 1, "character": len(before[-1].encode("utf-16-le")) // 2}
    return {"textDocument": {"uri": path.as_uri()}, "position": position}


def _offset(text, position):
    lines = text.splitlines(keepends=True)
    return len("".join(lines[: position["line"]])) + position["character"]


def words_in(text, span):
    return text[_offset(text, span["start"]) : _offset(text, span["end"])]


def applied(text, *edits):
    for edit in sorted(edits, key=lambda each: -_offset(text, each["range"]["start"])):
        start, end = (_offset(text, edit["range"][side]) for side in ("start", "end"))
        text = text[:start] + edit["newText"] + text[end:]
    return text
