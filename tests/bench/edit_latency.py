"""Times an edit to its diagnostics, and a start, beside a pygls server that does nothing.

    python -m tests.bench.edit_latency

Each edit is new text, so no cache holds its sentence. The edits break a line and mend it by turns,
and the clock stops when that version's diagnostics have arrived over stdio.
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from tests.lsp.client import SERVER, Client, lsp_range

EMPTY_SERVER = """
from lsprotocol import types
from pygls.lsp.server import LanguageServer

server = LanguageServer("empty", "0")

@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def answer(params):
    document = params.text_document
    server.text_document_publish_diagnostics(
        types.PublishDiagnosticsParams(uri=document.uri, version=document.version, diagnostics=[])
    )

server.start_io()
"""
SERVERS = {"empty pygls": [sys.executable, "-c", EMPTY_SERVER], "sayso": SERVER}
STEPS = (
    'Tap "Item {}".',
    'Type "user{}@example.com" into the email field (`email`).',
    'If "Offer {}" appears, tap it.',
    'Wait up to 15 seconds for "Page {}" to appear.',
    'Confirm the status line (`status`) reads "Step {}".',
)
SIZES = (200, 2000)
EDITS = 200
STARTS = 7


def prose(steps):
    return "".join(f"{n + 1}. {STEPS[n % len(STEPS)].format(n)}\n" for n in range(steps))


def milliseconds_since(start):
    return (time.perf_counter() - start) * 1000


def time_start(command, folder):
    start = time.perf_counter()
    with Client(folder, command=command):
        return milliseconds_since(start)


def time_edit(editor, test, line, sentence):
    start = time.perf_counter()
    editor.edit(test, f"{line + 1}. {sentence}\n", lsp_range(line, 0, 0, line + 1))
    diagnostics = editor.diagnostics(test)
    return milliseconds_since(start), len(diagnostics)


def time_edits(folder, steps):
    """The servers take turns, so that a busy spell on the machine falls on both."""
    test, times = folder / "long.test.md", {name: [] for name in SERVERS}
    with Client(folder, command=SERVERS["empty pygls"]) as empty, Client(folder) as sayso:
        editors = dict(zip(SERVERS, (empty, sayso), strict=True))
        for editor in editors.values():
            editor.open(test, prose(steps))
            assert editor.diagnostics(test) == []
        for number in range(EDITS):
            is_broken = number % 2 == 0
            sentence = f'Tap "Row {number}"' + (" then frobnicate." if is_broken else ".")
            for name, editor in editors.items():
                elapsed, found = time_edit(editor, test, steps // 2, sentence)
                assert found == (is_broken and editor is sayso)
                times[name].append(elapsed)
    return times


def percentile_95(times):
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


def print_row(label, times):
    cells = (
        f"{statistics.median(each):8.1f} {percentile_95(each):8.1f}" for each in times.values()
    )
    print(f"{label:34}", *cells, sep="  ")


def main():
    print(f"{'ms (median, 95th percentile)':34}", *(f"{name:>17}" for name in SERVERS), sep="  ")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        starts = {server: [] for server in SERVERS}
        for _ in range(STARTS):
            for server, command in SERVERS.items():
                starts[server].append(time_start(command, folder))
        print_row("spawn to initialize", starts)
        for steps in SIZES:
            print_row(f"edit to diagnostics, {steps} steps", time_edits(folder, steps))


if __name__ == "__main__":
    main()
