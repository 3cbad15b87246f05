import pytest

from sayso.cli.main import main
from tests.compiler.scripted import answering
from tests.models.mock_providers import MockAnthropic
from tests.support import Ran


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a file into a project for the demo phone, which is the current folder."""
    monkeypatch.chdir(tmp_path)

    def write_file(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        return path

    write_file("sayso.toml", 'app = "dev.sayso.demo"\ndevice = "demo"\nscreenshots = "failure"\n')
    return write_file


@pytest.fixture
def sayso(write, capsys):
    def run(*words):
        capsys.readouterr()
        return Ran(main(words), *capsys.readouterr())

    return run


@pytest.fixture
def model(monkeypatch):
    with MockAnthropic(answering()) as provider:
        for name, value in provider.env.items():
            monkeypatch.setenv(name, value)
        yield provider


@pytest.fixture
def cached(tmp_path):
    return lambda: sorted((tmp_path / ".sayso/plans").glob("*.json"))
