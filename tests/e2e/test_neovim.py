import json
import os
import re
import subprocess
import sys
from pathlib import Path

from tests.support import ROOT, require_tool


def test_the_manuals_set_up_runs_a_test_from_neovim(shop, tmp_path):
    manual = (ROOT / "docs/editor.md").read_text()
    (tmp_path / "init.lua").write_text(re.search(r"```lua\n(.*?)```", manual, re.DOTALL)[1])
    env = os.environ | {f"XDG_{kind}_HOME": str(tmp_path) for kind in ("CONFIG", "DATA", "STATE")}
    env["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
    script = Path(__file__).with_name("neovim.lua")
    command = [require_tool("nvim"), "--headless", "-u", tmp_path / "init.lua", "-l", script]
    subprocess.run(command, cwd=shop, env=env, check=True, timeout=600)
    seen = json.loads((shop / "seen.json").read_text())

    assert seen["encoding"] == "utf-8"
    assert seen["open"]["text"] == "frobnicate"
    assert 'assert "Signed in"' in seen["plan"]
    assert seen["first_run"]["ok"]
    assert not seen["second_run"]["ok"]
    assert seen["failure"]["text"] == 'Wait up to 1 second for "Sign outt".'
    assert '"Sign out"' in seen["failure"]["message"]
