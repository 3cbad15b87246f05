"""The command that compiles a test, and says what is left open."""

from pathlib import Path

from lsprotocol import types

from sayso.files import display_path
from sayso.lsp import commands
from sayso.lsp.server import Result, SaysoServer
from sayso.lsp.summaries import coverage


def register(server: SaysoServer) -> None:
    async def compile_test(path: Path, _: tuple[object, ...]) -> Result:
        from sayso.compiler import Status
        from sayso.compiler.result import INCLUDE_BROKEN

        test = await server.compiled(path)
        message = f"{path.name}: {coverage(test)}."
        if first := next((each for each in test.errors if each.code != INCLUDE_BROKEN), None):
            message += f" {first.file.name}:{first.span.start.line + 1}: {first.message}"
        server.tell(message, types.MessageType.Warning if first else types.MessageType.Info)
        return {
            "ok": not test.errors,
            "message": message,
            "instructions": test.instruction_count,
            "compiled": test.compiled_count,
            "open": [
                {
                    "file": display_path(each.file),
                    "line": each.span.start.line + 1,
                    "text": each.text,
                }
                for each in test.sentences
                if each.status is Status.OPEN
            ],
        }

    server.document_command(commands.COMPILE, compile_test)
