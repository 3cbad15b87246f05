"""A kill leaves the disk as it is at that moment, so `.sayso` is copied before each write."""

import json
import subprocess
import sys
from xml.etree import ElementTree

from tests.compiler.scripted import answering, eyeball, numbered
from tests.models.mock_providers import MockAnthropic

COPYING = """
import os, shutil, sys, tempfile
from sayso.cli.main import main

def copy_first(event, arguments):
    is_write = event in ("os.rename", "os.remove") or (event == "open" and arguments[1] == "w")
    if is_write and os.sep + ".sayso" in str(arguments[0]):
        shutil.copytree(".sayso", tempfile.mkdtemp(dir="moments"), dirs_exist_ok=True)

assert main(["run", "a.md"]) == 0
sys.addaudithook(copy_first)
sys.exit(main(["run", "a.md", "--recompile"]))
"""


def test_the_cache_and_the_reports_open_at_every_moment_of_a_run(tmp_path, monkeypatch):
    (tmp_path / "sayso.toml").write_text('device = "demo"\n')
    (tmp_path / "a.md").write_text(numbered(eyeball("Sayso Shop")))
    (tmp_path / "moments").mkdir()
    with MockAnthropic(answering()) as model:
        for name, value in model.env.items():
            monkeypatch.setenv(name, value)
        subprocess.run([sys.executable, "-c", COPYING], cwd=tmp_path, check=True)

    moments = list((tmp_path / "moments").iterdir())
    assert len(moments) > 8
    for moment in moments:
        assert len(list(moment.glob("plans/*.json"))) == 1
        for stored in moment.rglob("*.json"):
            assert json.loads(stored.read_bytes())["version"] == 1
        for junit in moment.glob("runs/*/junit.xml"):
            assert ElementTree.parse(junit).find(".//testcase") is not None
        for report in moment.glob("runs/*/report.html"):
            assert report.read_text(encoding="utf-8").rstrip().endswith("</html>")
