"""`sayso check`"""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from sayso.cli import flags
from sayso.cli.annotations import annotation
from sayso.cli.output import print_json, print_progress, print_result
from sayso.compiler import CompiledTest, Project
from sayso.compiler.loading import find_tests, load_test, read_plan
from sayso.compiler.result import INCLUDE_BROKEN, OPEN_INSTRUCTION
from sayso.diagnostics import FILE_START, Diagnostic, Severity
from sayso.errors import InputError
from sayso.files import absolute, display_path
from sayso.plan.nodes import Steps, to_json
from sayso.wording import counted


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="tests, or folders of them")
    parser.add_argument("--plan", metavar="FILE", help="audit this plan's JSON against one test")
    formats = parser.add_mutually_exclusive_group()
    flags.add_json(formats)
    formats.add_argument(
        "--format", choices=("text", "github"), help="github prints annotations for GitHub Actions"
    )
    flags.add_settings(parser)


def run(arguments: Namespace) -> int:
    files, project = find_tests(arguments.paths), flags.project_of(arguments)
    if arguments.plan and len(files) > 1:
        raise InputError(f"--plan is audited against one test, and {len(files)} are named")
    report = _Report(keeps_sentences=arguments.json)
    for file in files:
        if arguments.plan:
            report.audit(load_test(project, file), absolute(arguments.plan))
        else:
            report.check(project, file)
    if arguments.json:
        diagnostics = [each.to_json() for each in report.diagnostics]
        print_json({"diagnostics": diagnostics, "sentences": report.sentences})
    else:
        for diagnostic in report.diagnostics:
            is_for_github = arguments.format == "github"
            print_result(annotation(diagnostic, os.environ) if is_for_github else diagnostic)
    print_progress(f"{counted(len(files), 'test')}: {report.summary}")
    return report.exit_code


class _Report:
    def __init__(self, *, keeps_sentences: bool) -> None:
        # A dict keeps their order, and one of each where tests share a fragment.
        self.diagnostics: dict[Diagnostic, None] = {}
        self.sentences: list[dict[str, object]] = []
        self._keeps_sentences = keeps_sentences
        self._has_unreadable_file = False
        self._compiled = self._instructions = 0

    @property
    def exit_code(self) -> int:
        return (
            InputError.exit_code
            if self._has_unreadable_file
            else int(self._count(Severity.ERROR) > 0)
        )

    @property
    def summary(self) -> str:
        return (
            f"{self._compiled} of {counted(self._instructions, 'instruction')} compiled, "
            f"{counted(self._count(Severity.ERROR), 'error')}, "
            f"{counted(self._count(Severity.WARNING), 'warning')}"
        )

    def check(self, project: Project, file: Path) -> None:
        try:
            test = load_test(project, file, as_fragment=file.name.startswith("_"))
        except InputError as error:
            self._has_unreadable_file = True
            self.diagnostics[Diagnostic(file, FILE_START, "unreadable-file", str(error))] = None
            return
        self.diagnostics |= dict.fromkeys(test.diagnostics)
        self._compiled += test.compiled_count
        self._instructions += test.instruction_count
        if self._keeps_sentences:
            self.sentences += _sentences(test, {})

    def audit(self, test: CompiledTest, plan_file: Path) -> None:
        """The plan is what would run, so it does not matter what the rules leave open."""
        from sayso.compiler.fidelity import audit_plan

        findings, steps = audit_plan(test, read_plan(plan_file))
        beside_the_point = (OPEN_INSTRUCTION, INCLUDE_BROKEN)
        own = [each for each in test.diagnostics if each.code not in beside_the_point]
        self.diagnostics |= dict.fromkeys([*own, *findings])
        self._compiled += len(steps)
        self._instructions += test.instruction_count
        self.sentences += _sentences(test, steps)

    def _count(self, severity: Severity) -> int:
        return sum(each.severity is severity for each in self.diagnostics)


def _sentences(test: CompiledTest, audited: dict[int, Steps]) -> Iterator[dict[str, object]]:
    for index, sentence in enumerate(test.sentences):
        yield {
            "file": display_path(sentence.file),
            "line": sentence.span.start.line + 1,
            "text": sentence.text,
            "status": "compiled" if audited.get(index) else sentence.status.value,
            "steps": [to_json(node) for node in audited.get(index) or test.steps_of(index)],
            "column": sentence.span.start.column + 1,
            "model": sentence.model,
        }
