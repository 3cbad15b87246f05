"""The two rules that judge a plan as a whole."""

import pytest

from tests.lint.fidelity.notation import in_answers, in_plan

pytestmark = pytest.mark.parametrize("lint", [in_answers, in_plan])


def taps(sentences, steps, *, mark="", filler=""):
    """A test of which only the first few sentences have their step."""
    return "".join(
        f'{mark}Tap "Item {n}".\n= ' + (f"tap 'Item {n}'" if n < steps else filler) + "\n"
        for n in range(sentences)
    )


def places(findings, code):
    return [each.instruction for each in findings if each.code == code]


@pytest.mark.parametrize(
    ("sentences", "steps", "is_short"),
    [(5, 1, False), (6, 2, True), (6, 3, False), (20, 6, True), (20, 7, False)],
)
def test_a_plan_is_short_under_35_steps_in_100(lint, sentences, steps, is_short):
    assert places(lint(taps(sentences, steps)), "short-plan") == [None] * is_short


def test_screenshots_do_not_lengthen_a_plan(lint):
    assert places(lint(taps(6, 2, filler="screenshot")), "short-plan") == [None]


def test_a_guard_and_its_body_both_count(lint):
    guarded = 'If "Allow" appears, tap it.\n= if Allow { tap Allow }\n'
    assert places(lint(taps(5, 1) + guarded), "short-plan") == []


@pytest.mark.parametrize("mark", ["- ", "+ "], ids=["bullets", "one line"])
def test_instructions_are_counted_low(lint, mark):
    assert places(lint(taps(9, 1, mark=mark)), "short-plan") == []


@pytest.mark.parametrize(("steps", "expected"), [(4, []), (3, []), (2, [2])])
def test_the_ending_is_missing_when_both_last_names_are(lint, steps, expected):
    assert places(lint(taps(4, steps)), "missing-ending") == expected


def test_instructions_that_name_nothing_are_not_the_ending(lint):
    text = taps(4, 2) + "Press Back.\n= back\nWait 2 seconds.\n= sleep 2s\n"
    assert places(lint(text), "missing-ending") == [2]
