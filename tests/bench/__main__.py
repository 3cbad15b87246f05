"""Runs every benchmark, each in a process of its own: `python -m tests.bench`."""

import subprocess
import sys
from pathlib import Path

scripts = sorted(Path(__file__).parent.glob("[a-z]*.py"))
failures = 0
for script in (each for each in scripts if "\ndef main(" in each.read_text(encoding="utf-8")):
    print(f"\n== {script.stem}", flush=True)
    failures += subprocess.call([sys.executable, "-m", f"tests.bench.{script.stem}"]) != 0
sys.exit(failures)
