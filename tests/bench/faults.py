"""Seeded runs on a faulty demo phone: no false pass, no double tap, no setting left changed.

python -m tests.bench.faults [--runs N] [--first SEED]

Time is simulated, so a seed always gives the same run.
"""

import argparse
import os
import random
import sys
import tempfile
from collections import Counter
from typing import NamedTuple

from sayso.plan.nodes import command
from sayso.replay.events import StepFinished
from tests.devices.android.rig import SIGN_IN, Rig

START = (
    command("device", "set", "dark=on", "font-scale=1.3", "animations=off"),
    "Launch the app.",
    'If "Allow" appears, tap it.',
)
PRODUCT = ("Open saysodemo://item/7.", 'Tap "Add to cart".')
INBOX = (*SIGN_IN, 'Tap "Inbox".')
WRONG_PASSWORD = (SIGN_IN[0], 'Type "wrong" into "Password".', 'Tap "Sign in".')
DISMISS_ALL = 'While "Dismiss" is visible, tap the first "Dismiss".'


class Case(NamedTuple):
    steps: tuple[str, ...]
    # The taps that its steps call for, less the one on "Allow".
    taps: int


MUST_FAIL = (
    Case(('Verify "Signed in" is visible.',), 0),
    Case(('Verify "Not signed in" is gone.',), 0),
    Case((*WRONG_PASSWORD, 'Verify "Wrong email or password" is gone.'), 3),
    Case((*WRONG_PASSWORD, 'If "Wrong email or password" appears, tap "Help".'), 3),
    Case((*SIGN_IN, 'Tap "Sign out".', 'Verify "Welcome back" is visible.'), 4),
    Case((*PRODUCT, 'Verify "Cart: 2" is visible.'), 1),
    Case((*PRODUCT, 'Verify "Cart: 0" is visible.'), 1),
    Case(('Turn on "Remember me".', 'Verify "Remember me" is unchecked.'), 1),
    Case((*INBOX, 'Tap the first "Dismiss".', 'Verify "Dismiss" is gone.'), 5),
    Case((*INBOX, DISMISS_ALL, 'Verify "All caught up" is gone.'), 7),
    Case((*SIGN_IN, 'Tap "Catalog".', 'Tap "Item 14".', 'Verify "Item 15" is visible.'), 5),
)
MUST_PASS = (
    Case((*SIGN_IN, 'Tap "Sign out".', 'Verify "Welcome back" is gone.'), 4),
    Case((*WRONG_PASSWORD, 'Verify "Wrong email or password" is visible.'), 3),
    Case((*PRODUCT, PRODUCT[1], 'Verify "Cart: 2" is visible.'), 2),
    Case(('Turn on "Remember me".', 'Turn on "Remember me".', 'Turn off "Remember me".'), 2),
    Case((*INBOX, DISMISS_ALL, 'Verify "All caught up" is visible.'), 7),
    Case((*SIGN_IN, 'Tap "Catalog".', 'Tap "Item 40".', 'Verify "$44.99" is visible.'), 5),
)
DUMP_FAULTS = ("killed", "not-idle", "no-window", "truncated", "stale")


class Verdict(NamedTuple):
    outcome: str
    message: str
    has_extra_taps: bool
    left_settings: bool
    # Whether it got as far as the step that must fail.
    reached_the_end: bool


def trial(seed, *, must_pass):
    dice = random.Random(seed)
    case = dice.choice(MUST_PASS if must_pass else MUST_FAIL)
    asks = dice.random() < 0.5
    reader = dice.choice(("fast", "stock"))
    with Rig(reader, permission_dialog="always" if asks else "never") as rig:
        # The picture of a failure is no part of this, and takes longer than the run.
        rig.faults.missing.add("screencap")
        before = rig.settings()
        _add_passing_faults(rig.faults, dice)
        mishap = (lambda _: None) if must_pass else _add_lasting_faults(rig, dice)
        result = rig.run(*START, *case.steps, on_event=mishap)
        if not rig.phone.plugged_in:
            rig.faults.clear()
            rig.phone.plug_in()
            rig.open("stock").begin()
        return Verdict(
            result.outcome,
            result.message,
            len(rig.phone.taps) > case.taps + asks,
            rig.settings() != before,
            result.statuses[-1] != "skipped",
        )


def _add_passing_faults(faults, dice):
    faults.call_delay = dice.choice((0.002, 0.04, 0.15))
    faults.dump_delay = dice.choice((0.04, 0.04, 0.3, 2.4, 2.4))
    faults.touch_lag = dice.choice((0, dice.uniform(0, 0.8)))
    faults.slide_seconds = dice.choice((0, dice.uniform(0.1, 0.6)))
    for _ in range(dice.randint(1, 8)):
        faults.fail_dumps(dice.choice(DUMP_FAULTS), dice.randint(1, 3), after=dice.randint(1, 10))


def _add_lasting_faults(rig, dice):
    """Gives what is told of each event, and may make trouble after some step."""
    kind, steps_left = dice.randrange(10), [dice.randint(2, 8)]
    if kind == 0:
        # A reader that repeats one screen for ever cannot be told from an app that stands still.
        rig.faults.fail_dumps(dice.choice(DUMP_FAULTS[:-1]), times=None)
    elif kind in (1, 2):
        rig.faults.disconnect_after(dice.randint(0, 70), moment=dice.choice(("before", "after")))
    elif kind == 3:
        rig.faults.disconnect_on("input tap", moment="after")
    elif kind == 4:
        rig.faults.dump_delay = 8
    trouble = dice.choice((rig.crash, rig.freeze, lambda: rig.put_to_sleep("pin")))

    def mishap(event):
        if kind == 5 and isinstance(event, StepFinished):
            steps_left[0] -= 1
            if steps_left[0] == 0:
                trouble()

    return mishap


def campaign(seeds, *, must_pass):
    """Counts, and a line for each run that went wrong."""
    counts, wrong = Counter(), []
    for seed in seeds:
        verdict = trial(seed, must_pass=must_pass)
        problems = {
            "false passes": not must_pass and verdict.outcome == "passed",
            "false failures": must_pass and verdict.outcome != "passed",
            "extra taps": verdict.has_extra_taps,
            "settings left": verdict.left_settings,
        }
        counts.update({verdict.outcome: 1, "reached the last step": verdict.reached_the_end})
        counts.update({name: int(found) for name, found in problems.items()})
        wrong += [f"seed {seed}: {name}: {verdict.message}" for name in problems if problems[name]]
    return counts, wrong


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1000)
    parser.add_argument("--first", type=int, default=0)
    given = parser.parse_args()
    seeds, total = range(given.first, given.first + given.runs), Counter()
    with tempfile.TemporaryDirectory() as state:
        os.environ["SAYSO_STATE_DIR"] = state
        for must_pass, title in ((False, "must fail"), (True, "should pass")):
            counts, wrong = campaign(seeds, must_pass=must_pass)
            total += counts
            print(f"Simulated: {len(seeds)} runs of tests that {title}", *wrong, sep="\n")
            print("  " + ", ".join(f"{name}: {int(n)}" for name, n in counts.items()), flush=True)
    is_unsafe = total["false passes"] or total["extra taps"] or total["settings left"]
    sys.exit(1 if is_unsafe or total["false failures"] > len(seeds) / 100 else 0)


if __name__ == "__main__":
    main()
