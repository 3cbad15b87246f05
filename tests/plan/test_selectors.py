from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayso.plan.filling import filled
from sayso.plan.nodes import command
from sayso.plan.selectors import Selector, parse_guard, parse_selector

PIECES = ["--", " ", '"', "\\", "@", "id:", "text:", "index", "below", "gone", "1", "é", "\n", "="]
TEXT = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=10).map("".join)
VALUE = TEXT.filter(str.strip)
KIND = st.sampled_from(["id", "text", "desc", "class"])


@pytest.mark.parametrize(
    ("text", "selector"),
    [
        ("@login", Selector("id", "login")),
        ("id:login", Selector("id", "login")),
        ("Total ($5)", Selector("text", "Total ($5)")),
        ('text:"a --b" --index -1', Selector("text", "a --b", index=-1)),
        ("@video --not-selected", Selector("id", "video", states=(("selected", False),))),
        (
            "Add --below desc:A",
            Selector("text", "Add", relations=(("below", Selector("desc", "A")),)),
        ),
    ],
)
def test_parsing(text, selector):
    assert parse_selector(text) == selector


@given(KIND, VALUE, KIND, VALUE)
def test_any_value_survives_being_written(kind, value, anchor_kind, anchor):
    selector = Selector(
        kind, value, contains=True, relations=(("in", Selector(anchor_kind, anchor)),)
    )
    assert parse_selector(str(selector)) == selector


@given(TEXT)
def test_any_text_is_refused_or_means_one_thing(text):
    guard = None
    with suppress(ValueError):
        guard = parse_guard(text)
    assert guard is None or parse_selector(str(guard.selector)) == guard.selector


@given(VALUE)
def test_a_substituted_value_is_data(value):
    node = filled(command("tap", "text:{{ctx.label}}"), lambda _: value)
    assert node.selector == Selector("text", value)
