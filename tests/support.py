"""What tests of several layers share."""

import json
import os
import shutil
import time
from pathlib import Path
from typing import NamedTuple

import pytest

ROOT = Path(__file__).parent.parent
# Only a test that is about to fail waits this long.
PATIENCE = int(os.environ.get("SAYSO_E2E_PATIENCE", "120"))


def require_tool(name):
    """The tool's path. A missing tool skips the test, except in CI, where it fails."""
    path = shutil.which(name)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not on PATH")
    return path


def wait_until(condition, patience=PATIENCE):
    deadline = time.monotonic() + patience
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found


class Ran(NamedTuple):
    """What a command line gave."""

    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def outcomes(self):
        return {Path(test["file"]).stem: test["outcome"] for test in self.json["tests"]}
