import pytest

from sayso.plan.selectors import Selector, parse_selector
from sayso.screen.android import parse_dump
from sayso.screen.matching import Matcher
from tests.support import CORPUS, needs_corpus

pytestmark = needs_corpus
DUMPS = sorted((CORPUS / "android").glob("*.xml"))


@pytest.mark.parametrize("path", DUMPS, ids=lambda path: path.stem)
def test_every_label_on_a_real_screen_can_be_checked_and_is_not_gone(path):
    parsed = parse_dump(path.read_bytes())
    match = Matcher(parsed)
    assert not parsed.is_blank
    for element in (each for each in parsed.elements if each.label):
        selector = Selector("text", element.label)
        assert match.shown(selector) and match.lingering(selector) and match.targets(selector)


@pytest.mark.parametrize("path", DUMPS, ids=lambda path: path.stem)
def test_no_switch_is_both_on_and_off_and_every_field_is_found_by_its_id(path):
    parsed = parse_dump(path.read_bytes())
    match = Matcher(parsed)
    for element in parsed.elements:
        if element.label:
            first = Selector("text", element.label, index=0)
            states = (first.modified([(state, "true")]) for state in ("checked", "not-checked"))
            assert not all(map(match.shown, states))
        if element.is_field and element.id:
            assert element in [
                each.element for each in match.fields(parse_selector(f"@{element.id}"))
            ]
