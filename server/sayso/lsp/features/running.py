"""The commands that run a test, or a part of it, and stop it."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from lsprotocol import types

from sayso.errors import InputError
from sayso.lsp import commands
from sayso.lsp.runs import Run
from sayso.lsp.server import Result, SaysoServer
from sayso.lsp.summaries import verdict

if TYPE_CHECKING:
    from sayso.compiler import CompiledTest


def register(server: SaysoServer) -> None:
    async def runnable(path: Path) -> CompiledTest:
        await server.compiled(path)
        # Anew, because a fragment runs as a test of its own, where nothing gives it arguments.
        return server.documents.project.compile(path)

    async def run_all(path: Path, _: tuple[object, ...]) -> Result:
        test = await runnable(path)
        return await _carry_out(server, Run(test, test.plan()))

    async def run_from(path: Path, arguments: tuple[object, ...]) -> Result:
        test, line = await runnable(path), _line_in(arguments)
        run = Run(test, test.plan_from(path, line), f"from line {line + 1}")
        return await _carry_out(server, run)

    async def run_step(path: Path, arguments: tuple[object, ...]) -> Result:
        test, line = await runnable(path), _line_in(arguments)
        return await _carry_out(server, Run(test, test.plan_at(path, line), f"line {line + 1}"))

    def stop(*_: Any) -> dict[str, bool]:
        return {"ok": True, "stopped": server.runs.stop() is not None}

    def outdate(file: Path) -> None:
        for run in server.runs.latest.values():
            run.is_outdated |= file in run.test.files

    server.document_command(commands.RUN, run_all)
    server.document_command(commands.RUN_FROM, run_from)
    server.document_command(commands.RUN_STEP, run_step)
    server.command(commands.STOP)(stop)
    server.documents.text_changed.connect(outdate)
    server.documents.dropped.connect(lambda path: server.runs.latest.pop(path, None))


def _line_in(arguments: tuple[object, ...]) -> int:
    match arguments:
        case [int(line) | {"line": int(line)}, *_] if line >= 0 and not isinstance(line, bool):
            return line
    raise InputError("after the URI give the step's line, counted from 0, or its position")


async def _carry_out(server: SaysoServer, run: Run) -> Result:
    from sayso.replay.events import Outcome

    result = await server.runs.execute(run)
    summary = f"{run.name} {verdict(run)}"
    if result.outcome in (Outcome.PASSED, Outcome.STOPPED):
        server.tell(f"{summary}.")
    else:
        server.tell(f"{summary}: {result.message}", types.MessageType.Error)
    return result.to_json()
