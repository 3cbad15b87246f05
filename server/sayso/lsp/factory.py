"""Builds the server from its features."""

from sayso.lsp.features import (
    compiling,
    diagnostics,
    fixes,
    lenses,
    lifecycle,
    plan_document,
    progress,
    running,
    sync,
    watching,
)
from sayso.lsp.server import SaysoServer

FEATURES = (
    lifecycle,
    sync,
    watching,
    diagnostics,
    fixes,
    lenses,
    plan_document,
    compiling,
    running,
    progress,
)


def create_server() -> SaysoServer:
    server = SaysoServer()
    for feature in FEATURES:
        feature.register(server)
    return server
