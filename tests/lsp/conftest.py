import os
import tempfile
from pathlib import Path

import pytest

from sayso.demo import AdbServer, DemoPhone
from tests.lsp.client import EXTENSION, Client


@pytest.fixture(scope="session")
def attachable_phone():
    """It starts unplugged."""
    phone = DemoPhone(serial="emulator-5600", permission_dialog="never", load_seconds=0)
    phone.unplug()
    return phone


@pytest.fixture(scope="session")
def adb_env(attachable_phone):
    with AdbServer(attachable_phone) as adb:
        yield {"ANDROID_ADB_SERVER_HOST": adb.host, "ANDROID_ADB_SERVER_PORT": str(adb.port)}


@pytest.fixture(autouse=True)
def _own_adb(adb_env, monkeypatch):
    """No server that a test starts may reach the machine's adb."""
    for name, value in adb_env.items():
        monkeypatch.setenv(name, value)


@pytest.fixture
def phone(attachable_phone):
    attachable_phone.plug_in()
    yield attachable_phone
    attachable_phone.faults.clear()
    attachable_phone.unplug()


@pytest.fixture(scope="session")
def workspace(tmp_path_factory):
    return tmp_path_factory.mktemp("workspace").resolve()


@pytest.fixture(scope="session")
def shared_editor(workspace, adb_env):
    with Client(workspace, cwd=workspace, env=os.environ | adb_env) as client:
        yield client


@pytest.fixture(scope="session")
def shared_extension(workspace, adb_env):
    with Client(workspace, options=EXTENSION, cwd=workspace, env=os.environ | adb_env) as client:
        yield client


@pytest.fixture
def extension(shared_extension):
    """A client that says it is the VS Code extension, with a server of its own."""
    shared_extension.received.clear()
    return shared_extension


@pytest.fixture
def editor(shared_editor):
    """Tests share one server, since starting it is most of their time, and each has a folder."""
    shared_editor.received.clear()
    return shared_editor


@pytest.fixture
def write(workspace):
    """Writes a file into the test's own folder of the workspace, and returns its path."""
    folder = Path(tempfile.mkdtemp(dir=workspace))

    def write_file(name, text):
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        return path

    return write_file


@pytest.fixture
def opened(editor, write):
    def open_file(name, text):
        editor.open(path := write(name, text))
        return path

    return open_file
