"""A run as it goes: a progress bar that can cancel it, and a line a step in the log."""

from __future__ import annotations

from typing import TYPE_CHECKING
from uuid import uuid4

from lsprotocol import types

from sayso.lsp.runs import Run
from sayso.lsp.server import SaysoServer

if TYPE_CHECKING:
    from sayso.replay.events import Event


def register(server: SaysoServer) -> None:
    progress = _Progress(server)
    server.runs.started.connect(progress.begin)
    server.runs.progressed.connect(progress.report)
    server.runs.finished.connect(progress.end)

    @server.feature(types.WINDOW_WORK_DONE_PROGRESS_CANCEL)
    def cancel(params: types.WorkDoneProgressCancelParams) -> None:
        if params.token == progress.token:
            server.runs.stop()


class _Progress:
    def __init__(self, server: SaysoServer) -> None:
        # Set while the editor shows a bar.
        self.token: str | None = None
        self._server = server
        self._steps_begun = 0

    def begin(self, run: Run) -> None:
        bars, token = self._server.work_done_progress, str(uuid4())
        self._steps_begun = 0
        self._server.log(f"Running {run.name}")

        def created(_: None) -> None:
            begin = types.WorkDoneProgressBegin(title=run.name, cancellable=True, percentage=0)
            bars.begin(token, begin)
            if self._server.runs.current is run:
                self.token = token
            else:
                bars.end(token, types.WorkDoneProgressEnd())

        if self._server.supports("window.work_done_progress"):
            bars.create(token, created)

    def report(self, run: Run, event: Event) -> None:
        from sayso.plan.render import INDENT, describe
        from sayso.replay.events import StepFinished, StepStarted

        if isinstance(event, StepFinished):
            step = f"{event.status:7} {INDENT * event.depth}{describe(event.node)} ({event.ms} ms)"
            self._server.log(f"{step}: {event.message}" if event.message else step)
        elif isinstance(event, StepStarted):
            self._steps_begun += event.depth == 0
            sentence = run.sentence_of(event.node)
            if self.token:
                report = types.WorkDoneProgressReport(
                    cancellable=True,
                    message=sentence.text if sentence else describe(event.node),
                    percentage=100 * (self._steps_begun - 1) // len(run.plan.steps),
                )
                self._server.work_done_progress.report(self.token, report)

    def end(self, run: Run) -> None:
        if run.result and run.result.report:
            self._server.log(f"Report: {run.result.report}")
        if self.token:
            self._server.work_done_progress.end(self.token, types.WorkDoneProgressEnd())
            self.token = None
