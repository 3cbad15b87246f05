import os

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


_OUTSIDE_SETTINGS = ("ANTHROPIC_", "OPENAI_", "ANDROID_SERIAL", "SAYSO_NO_", "VERIKUN_")


@pytest.fixture(autouse=True, scope="session")
def _apart_from_the_machine(tmp_path_factory):
    """No test may reach a developer's own model account, or write to their home folder."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(_OUTSIDE_SETTINGS)]:
            if not (name == "ANDROID_SERIAL" and os.environ.get("SAYSO_HARDWARE")):
                patch.delenv(name)
        patch.setenv("SAYSO_STATE_DIR", str(tmp_path_factory.mktemp("state")))
        yield
