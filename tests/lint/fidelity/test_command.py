"""`sayso check --plan` on whole files."""

import json

import pytest

from sayso.cli.main import main
from sayso.plan.nodes import to_json
from tests.bench.mutations_cases import parse_steps

FRAGMENT = """\
# Sign in

1. Pop {{arg.user}} into the name field (`name`).
2. Hit the sign-in button (`submit`) to send the form.
"""
TEST = """\
---
app: com.example.shop
---
# Pay

This test shows that a returning customer can pay.

1. Launch the app with cleared data.

@include _login.md user="ada and go back"

Given I am on the "Shop" screen
When I add "Milk" to the cart by tapping "Add"

| Step | Expected |
|---|---|
| Tap "Pay" | The status line (`status`) reads "Paid" |

<!-- Tap "Nothing" -->
"""
STEPS = (
    "launch com.example.shop --clear ; text @name 'ada and go back' ; click @submit --enabled ; "
    "assert Shop ; tap Add ; screenshot ; tap Pay ; assert @status --text Paid"
)


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    """Gives the exit code, and where each diagnostic is."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "_login.md").write_text(FRAGMENT)
    (tmp_path / "pay.md").write_text(TEST)

    def run(steps):
        plan = {"version": 1, "steps": [to_json(node) for node in parse_steps(steps)]}
        (tmp_path / "plan.json").write_text(json.dumps(plan))
        code = main(["check", "pay.md", "--plan", "plan.json", "--json"])
        found = json.loads(capsys.readouterr().out)["diagnostics"]
        return code, [
            (each["file"], each["line"], each["code"], each["severity"]) for each in found
        ]

    return run


def test_a_faithful_plan_passes(check):
    assert check(STEPS) == (0, [])


def test_a_fault_in_a_fragment_is_reported_there(check):
    faulty = STEPS.replace("click @submit --enabled ;", "")
    assert check(faulty) == (1, [("_login.md", 4, "dropped-step", "error")])


def test_a_fault_in_a_table_is_reported_on_its_row(check):
    faulty = STEPS.replace("--text Paid", "--text Due")
    assert check(faulty) == (1, [("pay.md", 17, "changed-step", "error")])


def test_a_warning_does_not_fail(check):
    assert check(STEPS.replace("--clear", "")) == (
        0,
        [("pay.md", 8, "dropped-directive", "warning")],
    )


@pytest.mark.parametrize("prefix", ["SAYSO", "VERIKUN"])
def test_the_switch_turns_off_the_fatal_rules_only(check, monkeypatch, prefix):
    assert check("launch com.example.shop")[0] == 1
    monkeypatch.setenv(f"{prefix}_NO_COMPILE_CHECK", "1")
    assert check("launch com.example.shop") == (0, [("pay.md", 8, "dropped-directive", "warning")])
