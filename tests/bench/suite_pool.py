"""Times a suite on one simulated phone, on eight, and on eight of which one is unplugged midway.

    python -m tests.bench.suite_pool [--tests N] [--stock]

Each adb call takes 40 ms, and so does a read; with --stock a read takes 2.4 s. The clock covers
the whole `sayso run` process. The phones live in this process and share the machine with it.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

from sayso.demo import AdbServer, DemoPhone

CALL_SECONDS = 0.04
READ_SECONDS = {"fast": 0.04, "stock": 2.4}
LOAD_SECONDS = 1.0
PROSE = """\
1. Launch the app with cleared data.
2. Type "ada{0}@example.com" into the "Email" field.
3. Type {{{{env.SHOP_PASSWORD}}}} into the "Password" field.
4. Tap "Sign in".
5. Wait for "Welcome back".
6. Open the link saysodemo://item/7?test={0}
7. Tap "Add to cart".
8. Verify "Cart: 1" is visible.
"""


def new_phone(number, reader):
    serial = f"emulator-{5554 + 2 * number}"
    phone = DemoPhone(serial=serial, permission_dialog="never", load_seconds=LOAD_SECONDS)
    phone.faults.call_delay, phone.faults.dump_delay = CALL_SECONDS, READ_SECONDS[reader]
    return phone


def time_suite(folder, count, reader, *, unplug_after=None):
    """Gives the seconds, once it has checked against the phones that each test ran once."""
    phones = [new_phone(number, reader) for number in range(count)]
    cable = threading.Timer(unplug_after or 0, phones[-1].unplug)
    with AdbServer(*phones) as server:
        env = {
            **os.environ,
            "ANDROID_ADB_SERVER_HOST": server.host,
            "ANDROID_ADB_SERVER_PORT": str(server.port),
            "SAYSO_STATE_DIR": str(folder / ".state"),
            "SHOP_PASSWORD": "demo-password",
        }
        command = [sys.executable, "-m", "sayso", "run", ".", "--devices", "all", "--offline"]
        began = time.perf_counter()
        if unplug_after:
            cable.start()
        done = subprocess.run(
            [*command, "--json"], cwd=folder, env=env, capture_output=True, check=False
        )
        seconds = time.perf_counter() - began
    assert done.returncode == 0, done.stderr.decode()[-4000:]
    tests = json.loads(done.stdout)["tests"]
    cut_off = {(e["device"], n) for n, test in enumerate(tests) for e in test["earlierAttempts"]}
    seen = {
        phone.serial: [int(e.rpartition("=")[2]) for e in phone.opened_links] for phone in phones
    }
    whole = [n for serial, numbers in seen.items() for n in numbers if (serial, n) not in cut_off]
    assert sorted(whole) == list(range(len(tests)))
    assert len(cut_off) == bool(unplug_after)
    return seconds


def main(argv=()):
    parser = argparse.ArgumentParser()
    parser.add_argument("--tests", type=int, default=200)
    parser.add_argument("--stock", action="store_true")
    given = parser.parse_args(argv)
    reader = "stock" if given.stock else "fast"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        settings = f'app = "dev.sayso.demo"\nreader = "{reader}"\nscreenshots = "failure"\n'
        (folder / "sayso.toml").write_text(settings)
        for number in range(given.tests):
            (folder / f"{number:04}.md").write_text(PROSE.format(number))
        print(
            f"{given.tests} tests, simulated, {reader} reader, {os.cpu_count()} cores", flush=True
        )
        one = time_suite(folder, 1, reader)
        print(f"1 phone                  {one:7.1f} s", flush=True)
        eight = time_suite(folder, 8, reader)
        print(f"8 phones                 {eight:7.1f} s  {one / eight:.2f}x", flush=True)
        cut = time_suite(folder, 8, reader, unplug_after=eight / 2)
        print(f"8 phones, one unplugged  {cut:7.1f} s  {one / cut:.2f}x")
        print("each test ran to its end exactly once")


if __name__ == "__main__":
    main(sys.argv[1:])
