"""However a run ends short of a pass, it is red everywhere and keeps what it had."""

import errno
import signal
from pathlib import Path

import pytest

from tests.compiler.scripted import answering, eyeball
from tests.models.mock_providers import Fault
from tests.runs.lab import FAILS, HANGS, PASSES, PATIENCE_SECONDS, visitors_of, visits
from tests.support import wait_until


def statuses(test):
    return [each["status"] for each in test["sentences"]]


@pytest.mark.parametrize(
    ("sentence", "outcome", "code"),
    [
        (FAILS, "failed", 1),
        ('Tap "Sayso Shop" until "Checkout" appears, at most 2 times.', "failed", 1),
        (HANGS, "timed-out", 1),
        (visits(9), "aborted", 3),
    ],
)
def test_a_step_that_does_not_pass(lab, sentence, outcome, code):
    lab.phones[0].faults.disconnect_on("test=9")
    lab.test("a", PASSES)
    lab.test("b", PASSES, sentence, PASSES)
    limit = ("--timeout", "1500ms") if sentence == HANGS else ()
    assert lab.sayso("run", ".", *limit).code == code
    lab.reports.assert_red(["passed", outcome])
    assert statuses(lab.reports.manifest["tests"][1]) == ["passed", "failed", "skipped"]


def test_a_compile_that_outlasts_the_limit_has_timed_out(lab):
    lab.model().queue(Fault.HANG)
    lab.test("a", eyeball("Sayso Shop"))
    assert lab.sayso("run", ".", "--timeout", "500ms").code == 1
    lab.reports.assert_red(["timed-out"])


@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_a_run_that_is_ended_from_outside(lab, ending):
    lab.test("a", PASSES)
    lab.test("b", PASSES, visits(1), HANGS)
    lab.test("c", PASSES)
    process = lab.start("run", ".", "--retries", "1")
    wait_until(lambda: visitors_of(lab.phones[0]))
    if ending == "SIGKILL":
        wait_until(lambda: lab.reports.manifest["tests"][0]["ok"])
    process.send_signal(getattr(signal, ending))
    assert process.wait(PATIENCE_SECONDS) == (-9 if ending == "SIGKILL" else 1)
    lab.reports.assert_red(["passed", "stopped", "stopped"])
    assert visitors_of(lab.phones[0]) == [1]
    if ending != "SIGKILL":
        assert statuses(lab.reports.manifest["tests"][1])[0] == "passed"


def test_a_second_ctrl_c_does_not_wait_for_a_frozen_phone(lab):
    lab.test("a", PASSES)
    lab.test("b", visits(1), "Wait 0.5 seconds.", PASSES)
    process = lab.start("run", ".")
    wait_until(lambda: visitors_of(lab.phones[0]))
    lab.phones[0].faults.dump_delay = 600
    wait_until(lab.phones[0].ui_automation.locked)
    wait_until(lambda: process.send_signal(signal.SIGINT) or "report: " in lab.printed)
    lab.reports.assert_red(["passed", "stopped"])


@pytest.fixture
def disk(lab):
    """Set `is_full`, and every write leaves an empty file and fails."""

    class Disk:
        is_full = staticmethod(lambda path: False)

    def limited(real):
        def write(path, data, *more, **options):
            if Disk.is_full(path):
                real(path, data[:0])
                raise OSError(errno.ENOSPC, "No space left on device")
            return real(path, data, *more, **options)

        return write

    for name in ("write_bytes", "write_text"):
        lab.patch.setattr(Path, name, limited(getattr(Path, name)))
    return Disk


def test_a_disk_that_is_full_at_the_start_runs_nothing(lab, disk):
    lab.test("a", visits(1))
    disk.is_full = lambda path: True
    ran = lab.sayso("run", "a.md", "--json")
    assert (ran.code, ran.json["ok"], ran.json["report"]) == (3, False, None)
    assert "No space left on device; free some space" in ran.err
    assert (visitors_of(lab.phones[0]), lab.runs) == ([], [])


def test_a_disk_that_fills_leaves_red_reports_and_the_cache_whole(lab, disk):
    model = lab.model(answering())
    lab.test("a", eyeball("Sayso Shop"))
    assert lab.sayso("run", "a.md").code == 0
    cache = {path: path.read_bytes() for path in lab.folder.glob(".sayso/plans/*")}
    lab.test("a", eyeball("Sayso Shop"), eyeball("Email"))
    disk.is_full = lambda path: len(model.requests) > 1
    ran = lab.sayso("run", "a.md", "--screenshots", "all")
    assert (ran.code, "No space left on device" in ran.err) == (3, True)
    assert {path: path.read_bytes() for path in lab.folder.glob(".sayso/plans/*")} == cache != {}
    lab.reports.assert_red(["stopped"])
    assert all(path.stat().st_size for path in lab.runs[-1].rglob("*") if path.is_file())


def test_no_report_is_green_when_one_cannot_be_written(lab, disk):
    lab.test("a", visits(1))
    disk.is_full = lambda path: "html" in path.name and visitors_of(lab.phones[0])
    assert lab.sayso("run", "a.md").code == 3
    lab.reports.assert_red(["stopped"])
