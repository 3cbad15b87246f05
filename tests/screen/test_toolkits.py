"""The shapes that each UI toolkit gives its dumps."""

import pytest

from sayso.plan.selectors import parse_selector
from sayso.screen.android import parse_dump
from sayso.screen.matching import Matcher
from tests.screen.dumps import FULL, button, dump, field, label, node, row, screen


def tapped(shown, selector):
    return [each.element.bounds for each in Matcher(shown).targets(parse_selector(selector))]


def holds(shown, selector):
    return bool(Matcher(shown).shown(parse_selector(selector)))


def test_react_native_has_a_touchable_that_is_not_clickable():
    group = {"kind": "android.view.ViewGroup", "focusable": True, "desc": "join"}
    assert tapped(screen(label("Join", 0), node(row(3), label("Join", 3), **group)), "Join") == [
        row(3)
    ]


def test_compose_puts_the_label_on_a_child_and_the_state_on_its_parent():
    shown = screen(
        node(row(0), label("Feed", 0), selected=True),
        node(row(1), label("Send", 1), clickable=True, enabled=False),
    )
    assert holds(shown, "Feed --selected") and holds(shown, "Send --not-enabled")


def test_compose_flattens_rows():
    left, right = (lambda at: row(at, right=400)), (lambda at: row(at, left=800))
    names = [label(name, left(at)) for at, name in enumerate(("Milk", "Eggs"))]
    shown = screen(names[0], button("Add", right(0)), names[1], button("Add", right(1)))
    assert tapped(shown, "Add --in Eggs") == tapped(shown, "Add --right-of Eggs") == [right(1)]


def test_flutter_merges_a_rows_labels_into_one_description():
    shown = screen(
        node(row(0), desc="Oslo\n4 °C\nCloudy", clickable=True),
        node(row(1), desc="Alerts\nFor storms", kind="android.widget.Switch", checked=True),
    )
    assert holds(shown, "Oslo") and holds(shown, "Alerts --checked") and not holds(shown, "4")
    assert tapped(shown, "Cloudy") == [row(0)]


def test_a_web_view_keeps_what_is_scrolled_away_with_no_height():
    link = node(row(2), label("Docs", 2), desc="Docs", clickable=True)
    page = node(FULL, label("Top", (40, 0, 1040, 0)), link, kind="android.webkit.WebView")
    assert not holds(screen(page), "Top") and tapped(screen(page), "Docs") == [row(2)]


@pytest.mark.parametrize("attributes", [{}, {"hint": "Your name"}])
def test_a_hint_names_its_field_with_either_reader(attributes):
    shown = screen(field("Your name", 0, **attributes), field("Town", 1))
    [found] = Matcher(shown).fields(parse_selector("Your name"))
    assert found.element.bounds == row(0)


def test_windows_come_in_any_order():
    app, dialog = node(FULL, label("Cart", 0)), node(row(6), button("OK", 6))
    one, other = (parse_dump(dump(*windows)) for windows in ((app, dialog), (dialog, app)))
    assert (
        [e.label for e in one.elements]
        == [e.label for e in other.elements]
        == ["", "Cart", "", "OK"]
    )


def test_an_entity_is_never_expanded():
    with pytest.raises(ValueError, match="damaged"):
        parse_dump(b'<!DOCTYPE a [<!ENTITY e "x">]><hierarchy><node text="&e;"/></hierarchy>')
