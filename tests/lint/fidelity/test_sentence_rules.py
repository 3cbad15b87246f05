"""The five rules that judge one sentence. A row is a sentence, faithful steps and faulty ones."""

import pytest

from sayso.lint.fidelity import Finding
from tests.lint.fidelity.notation import codes

FAULTS = {
    "dropped-step": [
        ('Tap "Save" and look for "Saved".', "tap Save ; assert Saved", "tap Save"),
        ('Check for "Tea" and "Milk".', "assert Tea ; assert Milk", "assert Milk"),
        ('Nudge "+" three times.', "tap + ; tap + ; tap +", "tap + ; tap +"),
        ('Get rid of it with "Close".', "tap Close", "screenshot"),
        (
            "Kill the app and start it again.",
            "stop com.example.app ; launch com.example.app",
            "stop com.example.app",
        ),
        (
            "Put 12 in the day box (`day`) and in the month box (`month`).",
            "text @day 12 ; text @month 12",
            "text @month 12",
        ),
    ],
    "changed-step": [
        ('Hit "Save draft".', "tap 'Save draft'", "tap Save"),
        ('Pop "ada" into the name field (`name`).', "text @name ada", "text @name Ada"),
        ('Hold your finger on "Photo".', "long-press Photo", "tap Photo"),
        ('"Error" should have gone away.', "assert Error --gone", "assert Error"),
        (
            'The total (`total`) comes to "$5".',
            "assert @total --text $5",
            "assert @total --text $6",
        ),
        ('See that `status` reads "Paid".', "assert @status --text Paid", "assert @status"),
        ('Look at "Paid".', "assert Paid", "assert Paid --contains"),
        ('Look at "Paid".', "wait Paid", "if Paid { assert Paid }"),
        ('"Pay" must be greyed out.', "assert Pay --not-enabled", "assert Pay --enabled"),
        ('Once "Ready" shows, hit "Go".', "wait Ready ; tap Go", "tap Go ; wait Ready"),
        ("Scroll down a little.", "swipe up", "swipe down"),
        ('Unless "Home" shows, go back.', "when Home { } else { back }", "if Home { back }"),
    ],
    "invented-step": [
        ('Hit "Save".', "tap Save ; screenshot", "tap Save ; tap OK"),
        ('Hit "Save".', "wait Save ; tap Save", "tap Save ; tap Save"),
        ("Hit the save button.", "tap save", "tap @save_button"),
        (
            'Check that "error" is gone.',
            "assert error --gone",
            "assert error --gone ; assert @error --gone",
        ),
        ("Start the app.", "launch com.example.app", "launch com.example.app --clear"),
        ('Put "tea" in `query`.', "text @query tea", "text @query tea --enter"),
    ],
    "lost-condition": [
        ('Should "Rate us" turn up, hit "Later".', "if 'Rate us' { tap Later }", "tap Later"),
        ('Hit "Remove" for as long as there is one.', "while Remove { tap Remove }", "tap Remove"),
        (
            'Flick "Wi-Fi" on.',
            "if 'Wi-Fi --not-checked' { tap Wi-Fi } ; assert Wi-Fi --checked",
            "tap Wi-Fi ; assert Wi-Fi --checked",
        ),
    ],
    "dropped-directive": [
        (
            "Start the app from a clean slate.",
            "launch com.example.app --clear",
            "launch com.example.app",
        ),
        ('Allow "Done" up to a minute to show.', "wait Done --timeout 60s", "wait Done"),
        (
            'Swipe left until "End" shows, 4 times at most.',
            "repeat End 4 { swipe left }",
            "repeat End { swipe left }",
        ),
        ('Hit the third "Add".', "tap Add --index 2", "tap Add"),
        ('Hit "Add" underneath "Milk".', "tap Add --below Milk", "tap Add"),
        ('Overwrite `name` with "Ada".', "text @name Ada --clear", "text @name Ada"),
    ],
}
ROWS = [(code, *row) for code, rows in FAULTS.items() for row in rows]


@pytest.mark.parametrize(("code", "sentence", "faithful", "faulty"), ROWS)
def test_a_rule_finds_its_fault_and_leaves_the_faithful_steps(code, sentence, faithful, faulty):
    assert codes(sentence, faithful) == set()
    assert codes(sentence, faulty) == {code}


@pytest.mark.parametrize(
    "steps",
    [
        "text @email ada --enter",
        "text Email ada ; enter",
        "tap @email ; type ada ; key enter",
        "screenshot ; wait @email ; click @email ; shot ; text @email ada ; enter ; screenshot",
    ],
)
def test_one_sentence_has_many_faithful_plans(steps):
    assert codes('Put "ada" in "Email" (`email`) and hit Enter to look it up.', steps) == set()


def test_only_a_lost_condition_and_a_dropped_directive_are_not_fatal():
    every_code = [*FAULTS, "short-plan", "missing-ending"]
    warnings = {code for code in every_code if not Finding(code, "", 0).is_fatal}
    assert warnings == {"lost-condition", "dropped-directive"}
