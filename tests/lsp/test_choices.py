import pytest


@pytest.fixture
def pick(extension):
    yield lambda name: extension.notify("sayso/configure", {"device": name})
    extension.notify("sayso/configure", {"device": None})


def test_the_status_follows_the_cable_and_the_demo_phone_is_always_offered(extension, write, phone):
    test = write("a.test.md", "1. Press Home.\n")
    assert extension.own("deviceStatus", test)["detail"] == phone.serial
    assert [each["name"] for each in extension.own("devices")["devices"]] == [phone.serial, "demo"]

    phone.unplug()
    status = extension.own("deviceStatus", test)
    assert (status["label"], status["isReady"]) == ("No device", False)
    assert [each["name"] for each in extension.own("devices")["devices"]] == ["demo"]
    extension.command("sayso.run", test)
    assert extension.sent("sayso/message")[0]["offers"][1]["arguments"] == ["demo"]


def test_a_picked_device_overrides_the_settings(extension, write, phone, pick):
    write("sayso.toml", 'device = "demo"\n')
    test = write("a.test.md", "1. Press Home.\n")
    assert extension.own("deviceStatus", test)["label"] == "Demo phone"

    pick(phone.serial)
    assert extension.command("sayso.run", test)["device"] == phone.serial

    phone.unplug()
    assert "is not attached" in extension.own("deviceStatus", test)["detail"]
    assert not extension.command("sayso.run", test)["ok"]
