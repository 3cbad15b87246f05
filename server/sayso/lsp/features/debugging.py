"""Carries the Debug Adapter Protocol inside LSP, so that a debugged run is like any other."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from sayso.lsp.params import Params
from sayso.lsp.server import Result, SaysoServer

if TYPE_CHECKING:
    from sayso.lsp.debugging.adapter import Adapter

_DEBUG = "sayso/debug"


def register(server: SaysoServer) -> None:
    adapters: dict[str | None, Adapter] = {}

    @server.feature(_DEBUG)
    async def take(given: Any) -> None:
        from sayso.lsp.debugging.adapter import Adapter

        session, request = Params(given).get("session", str), Params(given).inner("message")

        def send(message: Result) -> None:
            server.protocol.notify(_DEBUG, {"session": session, "message": message})

        adapter = adapters.setdefault(session, Adapter(server, send))
        await adapter.take(request)
        if request.get("command", str) == "disconnect":
            adapters.pop(session, None)
