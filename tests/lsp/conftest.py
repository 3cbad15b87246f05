import tempfile
from pathlib import Path

import pytest

from tests.lsp.client import Client


@pytest.fixture(scope="session")
def workspace(tmp_path_factory):
    return tmp_path_factory.mktemp("workspace").resolve()


@pytest.fixture(scope="session")
def shared_editor(workspace):
    with Client(workspace, cwd=workspace) as client:
        yield client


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
