"""The editor's one run at a time, on a worker thread, and what each test's last run left."""

from __future__ import annotations

import asyncio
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
    from sayso.runs.result import RunResult
    from sayso.runs.runner import Runner


@dataclass(eq=False)
class Run:
    test: CompiledTest
    plan: Plan
    # Which part of the test runs, such as "from line 4". Empty for all of it.
    part: str = ""
    stop: threading.Event = field(default_factory=threading.Event)
    result: RunResult | None = None
    seconds: float = 0
    # Whether one of the test's files has changed since the run began.
    is_outdated: bool = False

    @property
    def name(self) -> str:
        return f"{self.test.path.name} {self.part}".strip()

    @property
    def failure(self) -> Failure | None:
        """A step that was cut short by Stop has not failed."""
        if self.result is None or self.result.ok or self.result.outcome == "stopped":
            return None
        cause = self.result.cause
        sentence = self.sentence_of(cause.node) if cause else None
        if cause is None or sentence is None:
            return None
        return Failure.at(self.test, sentence, cause.message or self.result.message)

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
        """Raises SaysoError while another is running."""
        if self.current:
            raise SaysoError(f"{self.current.name} is still running; stop it, or wait for it")
        loop, started = asyncio.get_running_loop(), time.monotonic()

        def emit(event: Event) -> None:
            if not loop.is_closed():
                loop.call_soon_threadsafe(self.progressed.emit, run, event)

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
        from sayso.runs.runner import Runner

        self._runner = self._runner or Runner()
        return self._runner.run(run.test, run.plan, stop=run.stop, emit=emit)
