"""The readable plan of a test: each sentence, and under it the steps that it became."""

from collections.abc import Iterator

from sayso.compiler.assembly import Part, assemble
from sayso.compiler.result import INCLUDE_BROKEN, OPEN_INSTRUCTION, CompiledTest, Status
from sayso.plan.gate import node_problems
from sayso.plan.render import render_steps
from sayso.wording import counted


def render_test(test: CompiledTest) -> str:
    return "\n".join(_lines(test)) + "\n"


def _lines(test: CompiledTest) -> Iterator[str]:
    instructions = counted(test.instruction_count, "instruction")
    yield f"# {test.path.name}: {test.compiled_count} of {instructions} compiled"
    for error in test.errors:
        if error.code not in (OPEN_INSTRUCTION, INCLUDE_BROKEN):
            yield f"! {error.file.name}:{error.span.start.line + 1}: {error.message}"
    parts = {part.index: part for part in test.parts}
    for index, sentence in enumerate(test.sentences):
        if sentence.status is Status.OPEN:
            yield from ("", _heading(test, index), "! open: this sentence has no steps")
        elif index in parts:
            yield ""
            yield from (_heading(test, each.index) for each in parts[index].family())
            yield from _steps(parts[index])


def _heading(test: CompiledTest, index: int) -> str:
    sentence = test.sentences[index]
    file = "line " if sentence.file == test.path else f"{sentence.file.name}:"
    by_model = f"  [{sentence.model}]" if sentence.model else ""
    return f"# {file}{sentence.span.start.line + 1}: {sentence.text}{by_model}"


def _steps(part: Part) -> list[str]:
    try:
        steps = assemble([part])
    except ValueError as error:
        return [f"! {error}"]
    problems = [f"! {problem}" for node in steps for problem in node_problems(node)]
    return problems or list(render_steps(steps)) or ["(nothing on this platform)"]
