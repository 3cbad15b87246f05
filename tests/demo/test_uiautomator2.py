"""The official client of the resident server, which knows nothing of Sayso."""

import pytest
import uiautomator2
from uiautomator2.exceptions import AccessibilityServiceAlreadyRegisteredError

from tests.demo.user import PACKAGE


@pytest.fixture
def client(user):
    client = uiautomator2.Device(user.device)
    yield client
    client.stop_uiautomator(wait=False)


def test_a_whole_visit(client, user):
    assert client.info["currentPackageName"] == PACKAGE
    assert client.screenshot().size == (1080, 2400)
    client(resourceId=f"{PACKAGE}:id/email").click()
    client.send_keys("zoë🎉@example.com", clear=True)
    assert client(focused=True).get_text() == "zoë🎉@example.com"
    every_window = client.dump_hierarchy()
    assert 'text="zoë..@example.com"' in every_window and "inputArea" in every_window
    assert "inputArea" not in client.dump_hierarchy(root_in_active=True)
    assert "Email" not in client.dump_hierarchy(max_depth=2)

    client(resourceId=f"{PACKAGE}:id/password").set_text("demo-password")
    client.press("back")
    client.xpath("Sign in").click()
    client(text="Catalog").click()
    assert client(textMatches=r"Item \d").count == 9
    client.swipe(540, 2000, 540, 500, duration=1)
    assert not client(text="Item 1").exists
    assert client(textContains="Item").info_list()[0]["bounds"]["top"] == 282
    assert user.run("uiautomator dump")[2] == 137


def test_the_server_needs_the_screen_to_itself(user):
    with user.phone.ui_automation, pytest.raises(AccessibilityServiceAlreadyRegisteredError):
        uiautomator2.Device(user.device)


def test_the_server_needs_its_jar(user):
    assert user.run("CLASSPATH=/sdcard/none.jar app_process / com.wetest.uia2.Main")[2] == 134
