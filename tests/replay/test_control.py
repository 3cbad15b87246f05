import pytest

from sayso.plan.nodes import Branch, When, command
from tests.replay.fakes import BLIND, FakeDevice, run
from tests.screen.dumps import button, label

HOME = [label("Home", 0)]
ALLOW = 'If "Allow" appears, tap it.'


def arriving_at(seconds):
    return lambda device: [button("Allow", 0)] if device.clock.time > seconds else HOME


@pytest.mark.parametrize(
    ("sentence", "seconds", "taps"),
    [
        (ALLOW, 1.3, 1),
        (ALLOW, 2.0, 0),
        ('If "Allow" appears within 10 seconds, tap it.', 9.5, 1),
    ],
)
def test_absence_is_decided_after_the_settle_window(sentence, seconds, taps):
    device = FakeDevice(arriving_at(seconds))
    assert run(device, sentence).outcome == "passed" and len(device.made("tap")) == taps


def test_a_slow_reader_still_gets_two_looks():
    device = FakeDevice(HOME, read_seconds=2.4)
    assert run(device, ALLOW).statuses == ["skipped", "passed"] and device.reads == 2


def test_a_blind_spell_does_not_use_up_the_settle_window():
    device = FakeDevice(lambda d: BLIND if d.clock.time < 8 else arriving_at(9)(d))
    run(device, ALLOW)
    assert len(device.made("tap")) == 1


def test_one_look_and_then_blindness_decides_nothing():
    assert run(FakeDevice(lambda d: BLIND if d.reads > 1 else HOME), ALLOW).outcome == "aborted"


@pytest.mark.parametrize(
    ("shown", "otherwise", "outcome", "keys"),
    [
        (["B", "A"], None, "passed", [["back"]]),
        (["B"], None, "passed", [["enter"]]),
        (["C"], None, "failed", []),
        (["C"], [], "passed", []),
        (["C"], [command("home")], "passed", [["home"]]),
    ],
)
def test_when_runs_the_first_branch_that_shows(shown, otherwise, outcome, keys):
    branches = [
        Branch(selector="A", body=[command("back")]),
        Branch(selector="B", body=[command("enter")]),
    ]
    device = FakeDevice([label(text, at) for at, text in enumerate(shown)])
    assert run(device, When(branches=branches, otherwise=otherwise)).outcome == outcome
    assert device.made("press_key") == keys


def test_a_run_whose_every_check_was_skipped_fails():
    guarded = 'If "Cart" appears, verify "Total" is visible.'
    assert "skipped every check" in run(FakeDevice(HOME), guarded).message
    assert run(FakeDevice(HOME), guarded, 'Verify "Home" is visible.').outcome == "passed"


def pages(last):
    def shows(device):
        page = len(device.made("tap"))
        return [label("Done", 0)] if page >= last else [label(f"Page {page}", 0), button("Next", 1)]

    return shows


@pytest.mark.parametrize(("last", "outcome"), [(0, "passed"), (5, "passed"), (6, "failed")])
def test_repeat_stops_at_its_target_or_fails_at_its_cap(last, outcome):
    device = FakeDevice(pages(last))
    assert run(device, 'Tap "Next" until "Done" appears, at most 5 times.').outcome == outcome
    assert len(device.made("tap")) == min(last, 5) and device.clock.time < 1


def test_while_present_fails_at_its_cap():
    result = run(FakeDevice(pages(99)), 'While "Next" is visible, tap it.')
    assert result.message == '"Next" still shows after 25 laps, the loop\'s limit'


@pytest.mark.parametrize(
    "sentence", ['Tap "Next" until "Done" appears.', 'While "Next" is visible, tap it.']
)
def test_a_loop_gives_up_on_a_screen_that_does_not_change(sentence):
    device = FakeDevice([button("Next", 0)])
    result = run(device, sentence)
    assert result.outcome == "failed" and "stayed the same for 4 laps" in result.message
    assert len(device.made("tap")) == 4


def test_a_counter_that_moves_the_selector_is_progress():
    device = FakeDevice([button("Like", at, id="like") for at in range(7)])
    assert run(device, "For each visible `like`, tap it.").outcome == "passed"
    assert len({point for [point] in device.made("tap")}) == 7


@pytest.mark.parametrize(("rows", "outcome"), [(1, "passed"), (2, "failed"), (5, "failed")])
def test_a_counter_may_not_skip_the_matches_that_move_up(rows, outcome):
    def remaining(device):
        return [label("Inbox", 9), *(button("Drop", n) for n in range(rows - len(device.calls)))]

    result = run(FakeDevice(remaining), 'For each visible "Drop", tap it.')
    assert result.outcome == outcome
    assert (f"of the {rows} matches" in result.message) == (outcome == "failed")


def test_a_counter_may_not_end_early_on_another_screen():
    device = FakeDevice(lambda d: HOME if d.calls else [button("Open", at) for at in range(3)])
    assert "reached 1 of the 3" in run(device, 'For each visible "Open", tap it.').message


def test_a_failure_in_a_body_fails_what_holds_it():
    result = run(FakeDevice(HOME), 'If "Home" appears, tap "Away" and go back.', "Press Home.")
    assert [(s.depth, s.status.value) for s in result.steps] == [
        (1, "failed"),
        (1, "skipped"),
        (0, "failed"),
        (0, "skipped"),
    ]
