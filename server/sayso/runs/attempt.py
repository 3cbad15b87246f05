"""One attempt at one test: compile what is open, replay, and store what was repaired."""

import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from sayso.compiler import CompiledTest, Project
from sayso.compiler.healing import store_repairs
from sayso.compiler.loading import is_a_plan, load_plan_file, load_test
from sayso.compiler.result import Unrunnable
from sayso.devices.protocol import Device
from sayso.errors import SaysoError
from sayso.models import Budget
from sayso.plan.nodes import Plan, Platform
from sayso.replay.clock import SystemClock
from sayso.replay.events import Event, Outcome
from sayso.replay.failures import outcome_of
from sayso.replay.interpreter import ReplayOptions, replay
from sayso.replay.preflight import app_of, preflight
from sayso.runs.consulting import Consultant
from sayso.runs.devices import Devices
from sayso.runs.environment import values_for
from sayso.runs.folder import RunFolder, new_id
from sayso.runs.options import RunOptions
from sayso.runs.recording import Recorder
from sayso.runs.result import RunResult
from sayso.settings import Settings


def _ignore(*_: object) -> None:
    pass


@dataclass(frozen=True, slots=True, kw_only=True)
class Watcher:
    """Whoever follows a run, and may stop it."""

    stop: threading.Event
    emit: Callable[[Event], None] = _ignore
    progress: Callable[[str], None] = _ignore
    # Told once the plan is ready, before its first step.
    compiled: Callable[[RunResult], None] = _ignore


class Attempt:
    """Neither way of running it raises SaysoError: a failure of any kind is in the result."""

    def __init__(
        self,
        file: Path,
        *,
        devices: Devices,
        folder: RunFolder,
        options: RunOptions,
        env: Mapping[str, str],
        watcher: Watcher,
        shared_budget: Budget | None = None,
    ) -> None:
        self._result = RunResult(file)
        self._devices = devices
        self._held = ExitStack()
        self._folder = folder
        self._options = options
        self._env = env
        self._watcher = watcher
        self._shared_budget = shared_budget
        self._consultant: Consultant | None = None

    def run_file(self, project: Project) -> RunResult:
        """A test, or a plan's JSON file."""
        result = self._result
        with self._recording_failure():
            if is_a_plan(result.file):
                settings, plan = load_plan_file(project, result.file)
                self._consult(settings)
                self._replay(plan, settings, project.flags.app_build)
                return result
            result.test = test = load_test(project, result.file)
            consultant = self._consult(test.settings)
            consultant.require_a_way_to_compile(test)
            device, build = None, project.flags.app_build
            if test.open_count:
                # No money is spent on a test that has no device to run on.
                device = self._connect(test.settings, test.platform, test.package, build)
                build = result.app_build
                result.test = test = consultant.completed(project, test, build)
            self._replay(test.plan(), test.settings, build, device)
            self._store_repairs(project, test)
        return result

    def run_plan(self, test: CompiledTest, plan: Plan) -> RunResult:
        """All or part of a test that has compiled."""
        self._result.test = test
        with self._recording_failure():
            self._consult(test.settings)
            self._replay(plan, test.settings, None)
            self._store_repairs(Project(), test)
        return self._result

    @contextmanager
    def _recording_failure(self) -> Iterator[None]:
        result, began = self._result, time.monotonic()
        try:
            with self._held:
                yield
        except SaysoError as error:
            result.outcome = Outcome.STOPPED if self._watcher.stop.is_set() else outcome_of(error)
            result.exit_code, result.message = error.exit_code, str(error)
            if isinstance(error, Unrunnable):
                result.diagnostics = error.diagnostics
        result.ms = round((time.monotonic() - began) * 1000)
        if self._consultant is not None:
            result.cost = self._consultant.cost

    def _consult(self, settings: Settings) -> Consultant:
        self._consultant = Consultant(
            settings,
            self._options,
            self._env,
            stop=self._watcher.stop,
            progress=self._watcher.progress,
            shared_budget=self._shared_budget,
        )
        return self._consultant

    def _connect(
        self, settings: Settings, platform: Platform | None, app: str | None, build: str | None
    ) -> Device:
        device = self._held.enter_context(
            self._devices.use(
                settings.device,
                settings,
                platform,
                stop=self._watcher.stop,
                progress=self._watcher.progress,
                timeout=self._options.timeout,
            )
        )
        self._result.device = device.serial
        self._result.app_build = build or (device.app_build(app) if app else None)
        return device

    def _replay(
        self, plan: Plan, settings: Settings, build: str | None, device: Device | None = None
    ) -> None:
        result, watcher, consultant = self._result, self._watcher, self._consultant
        assert consultant is not None
        result.plan = plan
        result.diagnostics = result.test.warnings if result.test else ()
        watcher.compiled(result)
        preflight(plan)
        env = values_for(settings, self._env)
        device = device or self._connect(settings, plan.platform, app_of(plan), build)
        record = Recorder(result, self._folder.save_picture)

        def emit(event: Event) -> None:
            record(event)
            watcher.emit(event)

        options = ReplayOptions(
            env=env,
            run_id=new_id(),
            timeout=consultant.seconds_left,
            screenshots=settings.screenshots,
            repairer=consultant.repairer(result.test),
        )
        finished = replay(plan, device, SystemClock(watcher.stop), emit, options)
        result.outcome, result.message = finished.outcome, finished.message
        result.exit_code = finished.outcome.exit_code

    def _store_repairs(self, project: Project, test: CompiledTest) -> None:
        result = self._result
        repairs = [
            (e.repair.before, e.repair.after, e.repair.reason) for e in result.steps if e.repair
        ]
        if not result.ok or not repairs:
            return
        try:
            store_repairs(test, project.cache_for(test), repairs, result.app_build)
        except OSError as error:
            self._watcher.progress(f"warning: the repairs cannot be stored: {error.strerror}")
