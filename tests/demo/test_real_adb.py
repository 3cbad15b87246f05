"""The real adb binary: as a client of AdbServer, and as a server in front of Adbd."""

import io
import os
import socket
import subprocess
from contextlib import contextmanager

import pytest
from PIL import Image

from sayso.demo import Adbd, AdbServer, DemoPhone
from tests.demo.apks import write_apk
from tests.support import require_tool, wait_until


class Adb:
    def __init__(self, port, home):
        self.port = port
        self.command = [require_tool("adb"), "-P", str(port)]
        self.environment = {
            **{name: value for name, value in os.environ.items() if "ANDROID" not in name},
            "ADB_EMU": "0",
            "ADB_MDNS": "0",
            "ADB_USB": "0",
            "HOME": str(home),
            "TMPDIR": str(home),
        }
        self.environment.pop("ADB_SERVER_SOCKET", None)

    def __call__(self, *args):
        return subprocess.run(
            [*self.command, *args],
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=30,
            check=False,
        )


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def real_server(home):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    adb = Adb(port, home)
    command = [*adb.command, "nodaemon", "server"]
    with subprocess.Popen(command, env=adb.environment, stderr=subprocess.DEVNULL) as server:
        try:
            wait_until(lambda: is_listening(port))
            yield adb
        finally:
            server.kill()


@pytest.fixture
def phone():
    return DemoPhone()


@pytest.fixture(params=["AdbServer", "Adbd"])
def adb(request, phone, tmp_path):
    if request.param == "AdbServer":
        with AdbServer(phone) as server:
            yield Adb(server.port, tmp_path)
    else:
        with Adbd(phone) as adbd, real_server(tmp_path) as adb:
            assert b"connected to" in adb("connect", f"{adbd.host}:{adbd.port}").stdout
            yield adb


def test_a_whole_visit(adb, phone, tmp_path):
    assert b" device product:sayso_demo model:Sayso_demo_phone" in adb("devices", "-l").stdout
    assert adb("get-state").stdout.strip() == b"device"

    result = adb("shell", "echo out; echo err >&2; exit 3")
    assert (result.stdout, result.stderr, result.returncode) == (b"out\n", b"err\n", 3)
    assert adb("shell", "-tt", "echo out >/dev/tty").stdout == b"out\r\n"

    adb("shell", "input tap 540 835; input text ada")
    assert b'text="ada"' in adb("exec-out", "uiautomator", "dump", "/dev/tty").stdout
    with Image.open(io.BytesIO(adb("exec-out", "screencap", "-p").stdout)) as screenshot:
        assert screenshot.convert("RGB").size == (1080, 2400)

    data = bytes(range(256)) * 10_000
    (tmp_path / "blob").write_bytes(data)
    assert adb("push", tmp_path / "blob", "/sdcard/").returncode == 0
    assert adb("pull", "/sdcard/blob", tmp_path / "copy").returncode == 0
    assert (tmp_path / "copy").read_bytes() == adb("exec-out", "cat /sdcard/blob").stdout == data

    assert b"Success" in adb("install", "--no-streaming", write_apk(tmp_path / "a.apk")).stdout
    assert b"versionName=2.0.0" in adb("shell", "dumpsys package dev.sayso.demo").stdout

    phone.faults.disconnect_on("echo")
    assert adb("shell", "echo lost").stdout == b""
    assert adb("shell", "true").returncode != 0


def test_a_real_server_sees_an_unauthorized_phone(phone, tmp_path):
    phone.state = "unauthorized"
    with Adbd(phone) as adbd, real_server(tmp_path) as adb:
        # The command would wait for someone to accept the key.
        connect = [*adb.command, "connect", f"{adbd.host}:{adbd.port}"]
        with subprocess.Popen(connect, env=adb.environment, stdout=subprocess.DEVNULL) as client:
            try:
                wait_until(lambda: b"\tunauthorized" in adb("devices").stdout)
                assert b"device unauthorized" in adb("shell", "true").stderr
            finally:
                client.kill()
