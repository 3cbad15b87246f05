import socket

import pytest
from adbutils import AdbError

from sayso.demo import AdbServer, DemoPhone


def ask(client, request):
    with client.make_connection() as connection:
        connection.send_command(request)
        connection.check_okay()


def test_several_phones(serve):
    phones = [DemoPhone(serial=serial) for serial in ("h:5529", "h:5531", "locked", "asleep")]
    phones[2].state, phones[3].state = "unauthorized", "offline"
    client = serve(*phones)

    assert [(d.serial, d.state) for d in client.list()] == [(p.serial, p.state) for p in phones]
    assert client.list(extended=True)[1].tags["transport_id"] == "2"
    assert client.device("h:5531").shell("getprop ro.serialno") == "h:5531"
    assert client.device("h:5529").get_state() == "device"
    for request, message in [
        ("host:transport:locked", "device unauthorized"),
        ("host-serial:asleep:get-state", "device offline"),
        ("host:tport:serial:h:55", "device 'h:55' not found"),
        ("host:transport-id:9", "no device with transport id '9'"),
        ("host:transport-any", "more than one device/emulator"),
        ("host:frobnicate", "unknown host service"),
    ]:
        with pytest.raises(AdbError, match=message):
            ask(client, request)


def test_no_phones(serve):
    with pytest.raises(AdbError, match="no devices/emulators found"):
        ask(serve(), "host:transport-any")


def test_sync(user):
    sync, data = user.device.sync, bytes(range(256)) * 1000
    sync.push(data, "/data/local/tmp/new/blob")
    assert sync.stat("/data/local/tmp/new/blob").size == len(data)
    assert sync.read_bytes("/data/local/tmp/new/blob") == data
    assert not sync.exists("/sdcard/none")
    with pytest.raises(AdbError, match="No such file"):
        sync.read_bytes("/sdcard/none")
    with pytest.raises(AdbError):
        sync.push(b"x", "/system/x")


def test_a_malformed_request_ends_only_its_connection(serve):
    client = serve(DemoPhone())
    with socket.create_connection((client.host, client.port), timeout=10) as connection:
        connection.sendall(b"GET ")
        assert connection.recv(1) == b""
    assert client.server_version() == 41


def test_closing_ends_open_connections():
    with AdbServer(DemoPhone()) as server:
        connection = socket.create_connection((server.host, server.port), timeout=10)
        connection.sendall(b"0012host:transport-any")
        assert connection.recv(4) == b"OKAY"
    with connection:
        assert connection.recv(1) == b""
