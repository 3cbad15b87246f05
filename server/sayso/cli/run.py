"""`sayso run`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import get_args

from sayso.cli import flags, model_flags
from sayso.cli.interrupts import stop_on_interrupt
from sayso.cli.output import print_json, print_progress, print_result
from sayso.compiler.loading import find_tests
from sayso.files import display_path
from sayso.plan.render import describe, render_steps
from sayso.replay.events import Event, StepFinished, StepStatus
from sayso.runs.attempt import Watcher
from sayso.runs.result import RunResult, manifest_of
from sayso.runs.runner import Runner
from sayso.settings.resolve import Screenshots

_MARKS = {StepStatus.PASSED: "ok  ", StepStatus.FAILED: "FAIL", StepStatus.SKIPPED: "skip"}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="+", metavar="PATH", help="tests, folders of them, or a plan's JSON file"
    )
    flags.add_device(parser)
    flags.add_json(parser)
    parser.add_argument("--show-plan", action="store_true", help="print each plan before it runs")
    parser.add_argument(
        "--screenshots", choices=get_args(Screenshots), help="when to take them (default: checks)"
    )
    flags.add_settings(parser)
    model_flags.add_model(parser)
    flags.add_repair(parser)


def run(arguments: Namespace) -> int:
    files, options = find_tests(arguments.paths), model_flags.options_of(arguments)

    def compiled(result: RunResult) -> None:
        assert result.plan is not None
        print_progress(
            f"{display_path(result.file)}: compiled {len(result.plan.steps)} top-level step(s)"
        )
        if arguments.show_plan:
            print_progress("\n".join(render_steps(result.plan.steps, "  ")))

    with stop_on_interrupt() as stop, Runner() as runner:
        watcher = Watcher(stop=stop, emit=_print_step, progress=print_progress, compiled=compiled)
        results = runner.run_files(flags.project_of(arguments), files, options, watcher, _print_end)
    is_one_test = len(arguments.paths) == 1 and not Path(arguments.paths[0]).is_dir()
    if arguments.json:
        print_json(results[0].to_json() if is_one_test else manifest_of(results))
    else:
        for result in results:
            print_result(f"{result.outcome.value}: {display_path(result.file)}")
    if results[0].report:
        print_progress(f"report: {display_path(results[0].report)}")
    return max(result.exit_code for result in results)


def _print_step(event: Event) -> None:
    if isinstance(event, StepFinished):
        remark = (
            f": {event.message}" if event.message and event.status is not StepStatus.FAILED else ""
        )
        step = "  " * event.depth + describe(event.node)
        print_progress(f"  {_MARKS[event.status]} {step} ({event.ms} ms){remark}")


def _print_end(result: RunResult) -> None:
    for diagnostic in result.diagnostics:
        print_progress(diagnostic)
    for repair in result.repairs:
        print_progress(f"repair ({repair['state']}): {repair['before']} → {repair['after']}")
    if not result.ok:
        print_progress(result.located_message)
    print_progress(result.cost)
