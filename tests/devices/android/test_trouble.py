import pytest

from sayso.plan.nodes import command
from sayso.replay.events import StepFinished
from tests.devices.android.rig import APP, SIGN_IN

CHECK = 'Verify "Not signed in" is visible.'
TAP = 'Tap "Remember me".'


def after_the_first_step(happen):
    pending = [happen]
    return lambda event: isinstance(event, StepFinished) and pending and pending.pop()()


@pytest.mark.parametrize("lock", ["none", "swipe"])
def test_a_sleeping_phone_is_woken(either, lock):
    either.put_to_sleep(lock)
    assert either.run(CHECK).outcome == "passed"


def test_a_phone_with_a_code_aborts_the_run_before_any_step(stock):
    stock.put_to_sleep("pin")
    result = stock.run(TAP, CHECK)
    assert (result.outcome, result.statuses) == ("aborted", ["skipped", "skipped"])
    assert "is locked; unlock it" in result.message and not stock.phone.taps


def test_nothing_is_gone_from_a_phone_that_locks_during_the_run(either):
    lock = after_the_first_step(lambda: either.put_to_sleep("swipe"))
    result = either.run(TAP, 'Verify "Not signed in" is gone.', on_event=lock)
    assert result.outcome == "aborted" and "sleep or is locked" in result.message


def test_a_test_that_locks_the_phone_may_look_at_the_lock_screen(stock):
    result = stock.run(command("key", "sleep"), 'Verify "Swipe up to unlock" is visible.')
    assert result.outcome == "passed"


@pytest.mark.parametrize(
    ("state", "advice"), [("unauthorized", "Allow USB debugging"), ("offline", "adb reconnect")]
)
def test_a_phone_that_stops_being_ready_is_explained(either, state, advice):
    either.run(CHECK)
    either.phone.state = state
    result = either.run(CHECK)
    assert result.outcome == "aborted" and advice in result.message


@pytest.mark.parametrize(
    "rest",
    [
        (),
        (CHECK,),
        ('Verify "Error" is gone.',),
        ('Tap "Sayso Shop".', CHECK),
        ("Launch the app.", CHECK),
    ],
)
def test_a_crash_never_ends_green(either, rest):
    result = either.run(TAP, *rest, on_event=after_the_first_step(either.crash))
    assert result.outcome == "failed" and len(either.phone.taps) == 1
    assert result.message.startswith(f"{APP} crashed\n  java.lang.IllegalStateException: no cart")
    assert any("FATAL EXCEPTION" in line for line in result.finished.log)


def test_a_test_that_names_no_app_fails_at_a_crash_too(stock):
    result = stock.run(
        TAP, 'Verify "x" is gone.', app=None, on_event=after_the_first_step(stock.crash)
    )
    assert f"{APP} crashed" in result.message


def test_an_app_that_stops_responding_is_reported_as_that(either):
    result = either.run(TAP, CHECK, on_event=after_the_first_step(either.freeze))
    assert result.steps[1].message.startswith(f"{APP} stopped responding\n  Input dispatching")
    assert result.outcome == "failed" and any("ANR in" in line for line in result.finished.log)


def test_a_native_crash_gives_its_signal(stock):
    def crash():
        with stock.phone.system() as system:
            header = f"pid: 7, tid: 7, name: main  >>> {APP}:player <<<"
            system.log.write("crash", 9, "F", "DEBUG", header, "signal 11 (SIGSEGV)", "    x0  00")

    result = stock.run(TAP, CHECK, on_event=after_the_first_step(crash))
    assert result.message == f"{APP} crashed\n  signal 11 (SIGSEGV)"


def test_an_earlier_crash_or_another_apps_does_not_count(stock):
    def crash_another():
        with stock.phone.system() as system:
            system.log.event("am_crash", 7, 0, f"{APP}.helper", 1, "java.lang.Error", APP)

    stock.crash()
    result = stock.run("Launch the app.", CHECK, on_event=after_the_first_step(crash_another))
    assert result.outcome == "passed" and not result.finished.log


def test_a_failed_run_has_the_apps_log_with_secrets_masked(stock):
    steps = ['Type {{env.WHO}} into "Email".', *SIGN_IN[1:], "Launch the app.", 'Tap "Away".']
    log = "\n".join(stock.run(*steps, env={"WHO": "grace@example.com"}).finished.log)
    assert "I Shop: signing in as {{env.WHO}}" in log and "grace" not in log


def test_a_phone_that_hides_its_log_gets_a_warning(stock):
    stock.faults.missing.add("logcat")
    assert stock.run(CHECK).outcome == "passed" and "crash may go unseen" in stock.notices[0]


def test_a_log_that_stops_being_readable_is_not_taken_for_health(stock):
    hide = after_the_first_step(lambda: stock.faults.missing.add("logcat"))
    assert stock.run(TAP, CHECK, on_event=hide).outcome == "aborted"
