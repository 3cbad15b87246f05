import random

import pytest

from tests.lsp.client import lsp_range

PIECES = [
    *("\n", "\r\n", "\n1. ", "\n   - ", "```", "<!--", "-->", '"', "😋", "\u2028", " ", "", ""),
    *('Tap "A".', 'If "A" appears:', "Tap it.", "Otherwise, go back.", "Frobnicate", "{{ctx.a}}"),
    *(
        'Verify "B" is visible.',
        "\n@include _a.md\n",
        "\n@include _gone.md\n",
        "---\napp: a.b\n---\n",
    ),
]


def position_of(text, offset):
    lines = text[:offset].replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return len(lines) - 1, len(lines[-1].encode("utf-16-le")) // 2


@pytest.mark.parametrize("seed", range(8))
def test_any_series_of_edits_gives_the_diagnostics_of_the_final_text(seed, editor, opened, write):
    dice, text = random.Random(seed), ""
    write("_a.md", 'Tap "C".')
    edited = opened("edited.test.md", text)
    for lap in range(5):
        for _ in range(15):
            places = [at for at in range(len(text) + 1) if text[at - 1 : at + 1] != "\r\n"]
            first = dice.randrange(len(places))
            start, end = places[first], dice.choice(places[first : first + 4])
            (line, column), (end_line, end_column) = (
                position_of(text, start),
                position_of(text, end),
            )
            editor.edit(
                edited, piece := dice.choice(PIECES), lsp_range(line, column, end_column, end_line)
            )
            text = text[:start] + piece + text[end:]
        write(f"{lap}/_a.md", 'Tap "C".')
        fresh = opened(f"{lap}/edited.test.md", text)
        assert editor.diagnostics(edited) == editor.diagnostics(fresh)
