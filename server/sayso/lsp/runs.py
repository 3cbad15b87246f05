"""The editor's one run at a time, on a worker thread, and what each test's last run left."""

from __future__ import annotations

import asyncio
import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from sayso.errors import SaysoError
from sayso.lsp.failures import Failure
from sayso.lsp.signals import Signal

if TYPE_CHECKING:
    from sayso.compiler import CompiledSentence, CompiledTest
    from sayso.plan.nodes import Node, Plan
    from sayso.replay.events import Event
    from sayso.runs import Runner, RunResult


@dataclass(eq=False)
class Run:
    test: CompiledTest
    plan: Plan
    # Which part of the test runs, such as "from line 4". Empty for all of it.
    part: str = ""
    stop: threading.Event = field(default_factory=threading.Event)
    result: RunResult | None = None
    seconds: float = 0
    failure: Failure | None = None
    # Whether one of the test's files has changed since the run began.
    is_outdated: bool = False

    @property
    def name(self) -> str:
        return f"{self.test.path.name} {self.part}".strip()

    def sentence_of(self, node: Node) -> CompiledSentence | None:
        index = node.source.sentence if node.source else None
        return None if index is None else self.test.sentences[index]


class Runs:
    def __init__(self) -> None:
        self.started: Signal[[Run]] = Signal()
        self.progressed: Signal[[Run, Event]] = Signal()
        self.finished: Signal[[Run]] = Signal()
        self.current: Run | None = None
        self.latest: dict[Path, Run] = {}
        self._worker = ThreadPoolExecutor(1, "run")
        self._runner: Runner | None = None

    async def execute(self, run: Run) -> RunResult:
        """Raises SaysoError if it cannot be carried out."""
        if self.current:
            raise SaysoError(f"{self.current.name} is still running; stop it, or wait for it")
        loop, started = asyncio.get_running_loop(), time.monotonic()

        def emit(event: Event) -> None:
            if not loop.is_closed():
                loop.call_soon_threadsafe(self._take_in, run, event)

        self.current = self.latest[run.test.path] = run
        try:
            self.started.emit(run)
            run.result = await loop.run_in_executor(self._worker, self._replay, run, emit)
            return run.result
        finally:
            # A task is cancelled when the editor goes away, and its thread has to end too.
            run.stop.set()
            run.seconds = time.monotonic() - started
            self.current = None
            self.finished.emit(run)

    def stop(self) -> Run | None:
        if self.current:
            self.current.stop.set()
        return self.current

    def close(self) -> None:
        """Waits for the run to stop."""
        self.stop()
        self._worker.shutdown()
        if self._runner:
            self._runner.close()
            self._runner = None

    def _replay(self, run: Run, emit: Callable[[Event], None]) -> RunResult:
        from sayso.runs import Runner

        self._runner = self._runner or Runner()
        try:
            return self._runner.run(run.test, run.plan, stop=run.stop, emit=emit)
        except SaysoError:
            raise
        except Exception as error:
            logging.getLogger(__name__).exception("Running %s failed", run.name)
            message = (
                f"Sayso failed on {run.name} ({error!r}); please report it with the server's log"
            )
            raise SaysoError(message) from error

    def _take_in(self, run: Run, event: Event) -> None:
        from sayso.replay.events import Outcome, RunFinished, StepFinished, StepStatus

        match event:
            case StepFinished(status=StepStatus.FAILED) if not run.failure:
                if sentence := run.sentence_of(event.node):
                    run.failure = Failure.at(run.test, sentence, event.message)
            case RunFinished(outcome=Outcome.STOPPED | Outcome.PASSED):
                run.failure = None
        self.progressed.emit(run, event)
