import re
from pathlib import Path

import pytest
import uiautomator2

from tests.demo.user import LAUNCH, PACKAGE, bounds

CAMERA = "android.permission.CAMERA"


@pytest.mark.parametrize(
    ("line", "typed"),
    [
        ("input text one two", "one"),
        ("input text a%sb", "a b"),
        ("input text 100%; input text s", "100%s"),
        ("""input text '<a b="c">&'""", '<a b="c">&'),
        ("input text $HOME", "/"),
        ("input text abc; input keyevent 67 KEYCODE_DEL DPAD_LEFT X", "xa"),
        ("input text abc; input keyevent MOVE_HOME FORWARD_DEL MOVE_END KEYCODE_4", "bc4"),
        ("input text abc; input keycombination 113 29; input keyevent DEL; input text z", "z"),
    ],
)
def test_typing(user, line, typed):
    user.tap("email")
    user.do(line)
    assert user.text("email") == typed


def test_non_ascii_text_fails_and_types_nothing(user):
    user.tap("email")
    _, err, status = user.run("input text Wünderbar")
    assert "NullPointerException" in err
    assert (status, user.text("email")) == (255, "")


def test_a_tap_puts_the_cursor_under_the_finger(user):
    user.fill("email", "ab")
    user.fill("email", "c")
    assert user.text("email") == "abc"
    user.fill("email", "m" * 20)
    user.fill("email", "!")
    assert re.fullmatch("abcm+!m+", user.text("email"))


def test_a_full_field_takes_no_more_and_is_still_drawn(user):
    user.fill("email", "m" * 5001)
    assert len(user.text("email")) == 5000
    assert user.device.screenshot(error_ok=False).size == (1080, 2400)


def test_the_keyboard_is_in_dumpsys_and_not_in_the_dump(user):
    before = user.texts()
    user.tap("email")
    assert user.keyboard_shown()
    assert user.texts() == before
    assert re.search(r"ime frame=\[0,1517]\[1080,2400] .*visible=true", user.do("dumpsys window"))
    assert "region=SkRegion((0,1517,1080,2400))" in user.do("dumpsys window InputMethod")
    user.do("input keyevent BACK")
    assert not user.keyboard_shown()
    assert "type=ime frame=[0,0][0,0] visible=false" in user.do("dumpsys window displays")


def test_a_dump_reaches_dev_tty_only_with_a_terminal(user):
    trailer = "UI hierchary dumped to: /dev/tty"
    assert user.device.shell("uiautomator dump /dev/tty").endswith(f"</hierarchy>{trailer}")
    assert user.do("uiautomator dump /dev/tty") == f"{trailer}\n"


def test_a_screenshot_shows_the_views_where_the_dump_has_them(user):
    def switch_color():
        left, top, _, bottom = bounds(user.find("remember"))
        return user.device.screenshot(error_ok=False).getpixel((left + 20, (top + bottom) // 2))

    off = switch_color()
    user.tap("remember")
    assert switch_color() == (0x3A, 0x5B, 0xA9) != off


def test_adbutils_understands_the_reports(user):
    device = user.device
    assert device.window_size() == (1080, 2400)
    assert device.app_current().package == PACKAGE
    assert device.app_info(PACKAGE).version_name == "1.0.0"
    assert device.list_packages(["-3"]) == [PACKAGE]
    assert device.getprop("ro.kernel.qemu") == "1"
    assert "Sayso Shop" in device.dump_hierarchy()


def test_starting_and_stopping(user):
    resolved = user.do(f"cmd package resolve-activity --brief {PACKAGE}")
    assert resolved.splitlines()[-1] == f"{PACKAGE}/.MainActivity"
    assert "Warning: Activity not started" in user.do(LAUNCH)
    assert user.run(f"am force-stop {PACKAGE}; pidof {PACKAGE}") == ("", "", 1)
    assert "LaunchState: COLD" in user.do(LAUNCH)
    assert user.do(f"pidof {PACKAGE}").strip().isdigit()


def test_revoking_a_permission_kills_the_app(user):
    assert f"{CAMERA}: granted=true" in user.do(
        f"pm grant {PACKAGE} {CAMERA}; dumpsys package {PACKAGE}"
    )
    assert user.run(f"pm revoke {PACKAGE} {CAMERA}; pidof {PACKAGE}") == ("", "", 1)


@pytest.mark.parametrize(
    ("line", "message", "status"),
    [
        ("cmd package resolve-activity --brief no.such", "No activity found", 0),
        ("am start -W -n no.such/.Main", "class {no.such/no.such.Main} does not exist", 0),
        ("am start -a android.intent.action.VIEW -d other://x", "unable to resolve Intent", 0),
        ("am start", "No intent supplied", 255),
        ("pm clear no.such", "Failed", 1),
        (f"pm grant {PACKAGE} CAMERA", "Unknown permission: CAMERA", 255),
        (f"pm grant {PACKAGE} android.permission.INTERNET", "not a changeable", 255),
        (f"pm grant {PACKAGE} android.permission.READ_SMS", "has not requested", 255),
        ("dumpsys package no.such", "Unable to find package: no.such", 0),
        ("input tap 1", 'Argument expected after "1"', 255),
        ("input tap x nan", "Invalid arguments for command: tap", 255),
        ("input keycombination 113", "at least 2 keycodes", 255),
        ("input frob", "Unknown command: frob", 255),
        ("cmd frob", "Can't find service: frob", 20),
    ],
)
def test_failures(user, line, message, status):
    out, _, actual = user.run(f"{line} 2>&1")
    assert message in out
    assert actual == status


def test_a_real_apk_is_known_by_its_manifest(user):
    apk = Path(uiautomator2.__file__).with_name("assets") / "app-uiautomator.apk"
    user.phone.files.write("/data/local/tmp/a.apk", apk.read_bytes())
    assert user.do("pm install /data/local/tmp/a.apk") == "Success\n"
    assert user.device.app_info("com.github.uiautomator").version_code > 1


def test_the_log_is_filtered_by_buffer_tag_and_count(user):
    user.do("logcat -b all -c; am crash dev.sayso.demo")
    assert "FATAL EXCEPTION" in user.do("logcat -d") and "am_crash" not in user.do("logcat -d")
    [event] = user.do("logcat -d -b events -v epoch -s am_crash").splitlines()
    assert re.fullmatch(r" +\d{10}\.\d{3} +560 +560 I am_crash: \[\d+,0,dev.sayso.demo,.*]", event)
    assert "am_proc_died" in user.do("logcat -b events -t 1")


def test_settings_that_are_unset_read_as_null(user):
    line = "settings {} system font_scale"
    changes = f"{line.format('put')} 1.3; {line.format('get')}; {line.format('delete')}"
    assert user.do(f"{changes}; {line.format('get')}") == "1.3\nDeleted 1 rows\nnull\n"
