"""The server's memory over 30,000 edits and 600 runs on the demo phone.

python -m tests.bench.soak
"""

import tempfile
from pathlib import Path

import psutil

from tests.bench.edit_latency import SERVERS, Typist
from tests.lsp.client import Client

ROUNDS, EDITS_A_ROUND, ROUNDS_A_ROW = 600, 50, 50
TEST = '1. Tap "Remember me".\n2. Verify "Not signed in" is visible.\n'


def main():
    print(f"{'edits':>8}{'runs':>6}{'sayso, MB':>12}{'empty pygls, MB':>18}")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        (folder / "sayso.toml").write_text('device = "demo"\n')
        with Client(folder) as sayso, Client(folder, command=SERVERS["empty pygls"]) as empty:
            editors = {"sayso": sayso, "empty pygls": empty}
            typists = [Typist(n, each, folder / "long.test.md", 200) for n, each in editors.items()]
            sayso.open(test := folder / "short.test.md", TEST)
            for done in range(1, ROUNDS + 1):
                for number in range((done - 1) * EDITS_A_ROUND, done * EDITS_A_ROUND):
                    for typist in typists:
                        typist.edit(number)
                assert sayso.command("sayso.run", test)["ok"]
                if done % ROUNDS_A_ROW == 0:
                    own, floor = (
                        psutil.Process(each.process.pid).memory_info().rss / 1e6
                        for each in editors.values()
                    )
                    print(f"{done * EDITS_A_ROUND:8}{done:6}{own:12.0f}{floor:18.0f}", flush=True)


if __name__ == "__main__":
    main()
