import pytest
from adbutils import AdbError, AdbTimeout

from sayso.demo import DemoPhone
from sayso.demo.phone import RECORD_LENGTH
from tests.support import wait_until

DUMP = "uiautomator dump /sdcard/d.xml"


@pytest.mark.parametrize(
    ("fault", "message", "status"),
    [
        ("killed", "Killed \n", 137),
        ("not-idle", "ERROR: could not get idle state.\n", 0),
        ("no-window", "ERROR: null root node returned by UiTestAutomationBridge.\n", 0),
    ],
)
def test_a_failed_dump_leaves_the_old_file(user, fault, message, status):
    user.do("echo old >/sdcard/d.xml")
    user.phone.faults.fail_dumps(fault, times=2)
    assert user.run(DUMP) == user.run(DUMP) == ("", message, status)
    assert user.do("cat /sdcard/d.xml") == "old\n"
    assert user.do(f"{DUMP} && cat /sdcard/d.xml").endswith("</hierarchy>")


def test_a_lasting_fault_follows_the_queue_until_cleared(user):
    user.phone.faults.fail_dumps("truncated")
    user.phone.faults.fail_dumps("killed", times=None)
    xml = user.do(f"{DUMP} >/dev/null; cat /sdcard/d.xml")
    assert xml.startswith("<?xml") and "</hierarchy>" not in xml
    assert [user.run(DUMP)[2] for _ in range(3)] == [137] * 3
    user.phone.faults.clear()
    assert "Sign in" in user.texts()


def test_a_slow_call_outlasts_a_timeout(user):
    user.phone.faults.call_delay = 600
    with pytest.raises(AdbTimeout):
        user.device.shell("true", timeout=0.05)


def test_a_second_dump_is_killed_until_the_first_client_hangs_up(user):
    user.phone.faults.dump_delay = 600
    with user.device.open_shell(DUMP):
        wait_until(user.phone.ui_automation.locked)
        assert user.run(DUMP)[2] == 137
    user.phone.faults.clear()
    wait_until(lambda: user.run(DUMP)[2] == 0)


def test_disconnect_after_some_commands(user):
    user.phone.faults.disconnect_after(1)
    assert user.do("echo one") == "one\n"
    with pytest.raises(EOFError):
        user.run("echo two")
    with pytest.raises(AdbError, match="no device"):
        user.run("echo three")


def test_disconnect_on_a_command_does_not_run_it(user):
    user.phone.faults.disconnect_on("input tap")
    assert user.device.shell(f"input tap {user.point('remember')}; echo done") == ""
    user.phone.plug_in()
    assert user.find("remember").get("checked") == "false"


def test_unplugging_cuts_off_a_call(user):
    with user.device.open_shell("echo begun; sleep 600; echo ended") as call:
        assert call.read(6) == b"begun\n"
        user.phone.unplug()
        assert call.read_until_close() == ""


def test_records_are_bounded(user):
    line = "input tap 5 6; input keyevent 3; input keycombination CTRL_LEFT A"
    user.do(line)
    assert user.phone.commands == [line]
    assert user.phone.taps == [(5, 6)]
    assert user.phone.keys == ["KEYCODE_HOME", "KEYCODE_CTRL_LEFT+KEYCODE_A"]
    user.do("input keyevent" + " 3" * RECORD_LENGTH)
    assert user.phone.keys == ["KEYCODE_HOME"] * RECORD_LENGTH


def test_a_misspelt_option_lists_the_choices():
    with pytest.raises(ValueError, match="sometimes"):
        DemoPhone(permission_dialog="often")
    with pytest.raises(ValueError, match="not-idle"):
        DemoPhone().faults.fail_dumps("busy")
    with pytest.raises(ValueError, match="offline"):
        DemoPhone().state = "asleep"
