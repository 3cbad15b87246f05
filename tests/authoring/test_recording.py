import pytest

from sayso.authoring.recording import Writer
from sayso.settings import Settings
from tests.screen.dumps import button, field, label, node, row, screen, switch

WRITER = Writer(Settings())


def add_row(name, at):
    return label(name, row(at, right=500)) + button("Add", row(at, left=800))


@pytest.mark.parametrize(
    ("nodes", "sentence"),
    [
        ([button("Pay", 0, id="pay")], 'Tap "Pay".'),
        ([button("Cart: 2", 0, id="cart")], "Tap `cart`."),
        ([button("Pay", 0), button("Pay", 1, id="pay")], "Tap `pay`."),
        ([button("", 0, id="PayButton")], "Tap `@PayButton`."),
        ([button('Say "hi"', 0)], 'Tap “Say "hi"”.'),
        ([button("{{env.TOKEN}}", 0, id="odd")], "Tap `odd`."),
        ([label("Settings", 0), button("Settings", 1)], 'Tap "Settings".'),
        ([add_row("Milk", 0), add_row("Eggs", 1)], 'Tap "Add" right of "Eggs".'),
        ([button("Add", 0), button("Add", 1)], 'Tap the second "Add".'),
        ([node(row(0), label("Wi-Fi", 0), clickable=True)], 'Tap "Wi-Fi".'),
        (
            [label("Sync", row(0, right=500)), switch(row(0, left=900), checked=True)],
            'Turn off "Sync".',
        ),
        ([button("Read on " * 9, 0)], 'Tap text containing "Read on Read on Read on Read".'),
        ([label("Thanks", 0)], 'Verify "Thanks" is visible.'),
        (
            [button("Allow", 0, package="com.android.permissioncontroller")],
            'If "Allow" appears, tap it.',
        ),
    ],
)
def test_the_last_element_gets_its_plainest_sentence(nodes, sentence):
    shown = screen(*nodes)
    assert WRITER.about(shown, shown.elements[-1])[0] == sentence


@pytest.mark.parametrize(
    ("held", "text", "sentence"),
    [
        ("", "a {b}", 'Type "a {b}" into the "Name" field.'),
        ("", 'a"b', 'Type “a"b” into the "Name" field.'),
        ("old", "new", 'Replace the text in the "Name" field with "new".'),
        ("old", "", 'Clear the "Name" field.'),
    ],
)
def test_typed_text_is_written_as_it_is(held, text, sentence):
    shown = screen(label("Name", 0), field(held, 1))
    assert WRITER.typing(shown, shown.elements[-1], text, is_placeholder=False) == sentence


def test_a_field_that_is_named_like_a_secret_takes_one():
    shown = screen(label("PIN", 0), field("", 1), label("Name", 2), field("", 3))
    assert [WRITER.variable_for(shown, e) for e in shown.elements if e.is_field] == ["PIN", None]
