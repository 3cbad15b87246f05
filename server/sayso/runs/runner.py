"""Runs tests and leaves their reports. The editor and the command line both come through here."""

import os
import threading
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Self

from sayso.compiler import CompiledTest, Project
from sayso.errors import SaysoError
from sayso.plan.nodes import Plan
from sayso.replay.events import Event, Outcome
from sayso.runs.attempt import Attempt, Watcher
from sayso.runs.devices import Devices
from sayso.runs.folder import RunFolder
from sayso.runs.options import RunOptions
from sayso.runs.result import RunResult

_DEFAULTS = RunOptions()


class Runner:
    """No method raises SaysoError: a failure of any kind is in a result."""

    def __init__(self, env: Mapping[str, str] = os.environ) -> None:
        self._env = env
        self.devices = Devices(env)

    def run(
        self,
        test: CompiledTest,
        plan: Plan,
        *,
        stop: threading.Event,
        emit: Callable[[Event], None],
        options: RunOptions = _DEFAULTS,
        progress: Callable[[str], None] = lambda _: None,
    ) -> RunResult:
        """Replays all or part of a test that has compiled."""
        folder = RunFolder(test.settings.home_of(test.path))
        attempt = self._attempt(
            test.path, folder, options, Watcher(stop=stop, emit=emit, progress=progress)
        )
        return _reported([attempt.run_plan(test, plan)], folder)[0]

    def run_files(
        self,
        project: Project,
        files: Sequence[Path],
        options: RunOptions,
        watcher: Watcher,
        finished: Callable[[RunResult], None],
    ) -> list[RunResult]:
        """One after another, with one report. A broken test does not stop the others."""
        folder = RunFolder(project.settings_for(files[0])[0].home_of(files[0]))
        results = []
        for file in files:
            if watcher.stop.is_set():
                results.append(RunResult(file, Outcome.STOPPED, message="the run was stopped"))
            else:
                results.append(self._attempt(file, folder, options, watcher).run_file(project))
            finished(results[-1])
        return _reported(results, folder)

    def close(self) -> None:
        self.devices.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _attempt(
        self, file: Path, folder: RunFolder, options: RunOptions, watcher: Watcher
    ) -> Attempt:
        return Attempt(
            file,
            devices=self.devices,
            folder=folder,
            options=options,
            env=self._env,
            watcher=watcher,
        )


def _reported(results: list[RunResult], folder: RunFolder) -> list[RunResult]:
    try:
        folder.write_reports(results)
    except SaysoError as error:
        for result in results:
            result.message = "\n".join(filter(None, (result.message, str(error))))
            if result.ok:
                result.outcome, result.exit_code = Outcome.ABORTED, error.exit_code
    return results
