import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def state_folder(tmp_path_factory, monkeypatch):
    """Keeps what Sayso notes about devices out of the home folder."""
    folder = tmp_path_factory.mktemp("state")
    monkeypatch.setenv("SAYSO_STATE_DIR", str(folder))
    return folder
