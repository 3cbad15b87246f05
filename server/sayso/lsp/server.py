"""The state that features share, and their ways of speaking to the editor."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from sayso import __version__
from sayso.errors import InputError, SaysoError
from sayso.lsp.faults import logged_fault
from sayso.lsp.memory import Memory
from sayso.lsp.runs import Runs
from sayso.lsp.signals import Signal
from sayso.lsp.sources import Sources
from sayso.lsp.workspace import Role, Workspace

if TYPE_CHECKING:
    from sayso.compiler import CompiledTest
    from sayso.screen.elements import Screen

Result = dict[str, Any]
# It gets the document, and whatever arguments came after the URI.
CommandHandler = Callable[[Path, tuple[object, ...]], Awaitable[Result]]


class SaysoServer(LanguageServer):
    def __init__(self) -> None:
        super().__init__("sayso", __version__)
        self.sources = Sources()
        self.documents = Workspace(self.sources)
        self.runs = Runs()
        self.memory = Memory(self.runs)
        self.screen_seen: Signal[[Screen]] = Signal()
        self.initialized: Signal[[]] = Signal()
        self.was_shut_down = False
        # What has to end with the server, however that ends.
        self.cleanup = ExitStack()
        self.cleanup.callback(self.runs.close)

    def close(self) -> None:
        self.cleanup.close()

    def supports(self, capability: str) -> bool:
        """`capability` is a path, such as "window.work_done_progress"."""
        value: object = self.client_capabilities
        for name in capability.split("."):
            value = getattr(value, name, None)
        return bool(value)

    def tell(self, message: str, kind: types.MessageType = types.MessageType.Info) -> None:
        self.window_show_message(types.ShowMessageParams(type=kind, message=message))

    def log(self, message: str, kind: types.MessageType = types.MessageType.Info) -> None:
        self.window_log_message(types.LogMessageParams(type=kind, message=message))

    def document_command(self, name: str, handler: CommandHandler) -> None:
        """Registers a command that takes a URI first. A refusal is shown, and is its result."""

        # Any, because pygls passes the server itself to a first parameter that is typed `object`.
        async def execute(*arguments: Any) -> Result:
            uri = arguments[0] if arguments else None
            path = self.sources.path_of(uri) if isinstance(uri, str) else None
            try:
                if path is None:
                    raise InputError(f"{name} needs a test; give the file's URI first")
                # The watcher may lag, and a command must not act on a fragment that has changed.
                self.documents.reload(self.sources.disk_paths)
                return await handler(path, arguments[1:])
            except SaysoError as error:
                message = str(error)
            except Exception as error:
                message = logged_fault(error)
            self.tell(message, types.MessageType.Error)
            return {"ok": False, "message": message}

        self.command(name)(execute)

    async def compiled(self, path: Path) -> CompiledTest:
        """The test or the fragment. Raises InputError for any other file."""
        analysis = await self.documents.settled_analysis(path)
        if analysis.test:
            return analysis.test
        if analysis.role is Role.OTHER:
            raise InputError(
                f"{path.name} is not a test; name it *.test.md, or add it to tests in sayso.toml"
            )
        reasons = (each.message for each in analysis.diagnostics)
        raise InputError(next(reasons, f"{path} does not exist"))
