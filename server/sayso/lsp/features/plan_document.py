"""A test's plan as a document of its own, which follows the unsaved text."""

from concurrent.futures import Future
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from lsprotocol import types

from sayso.errors import InputError
from sayso.lsp import commands
from sayso.lsp.server import Result, SaysoServer
from sayso.lsp.signals import Debounced
from sayso.lsp.uris import path_of
from sayso.lsp.workspace import Analysis

SCHEME = "sayso-plan"
_SUFFIX = ".plan"
_PAUSE_SECONDS = 0.1


def register(server: SaysoServer) -> None:
    plans = _Plans(server)
    server.initialized.connect(plans.offer_scheme)
    server.documents.analysed.connect(lambda analysis: plans.expire(analysis.path))
    server.documents.dropped.connect(plans.close)
    server.document_command(commands.SHOW_PLAN, plans.show)

    @server.feature(types.WORKSPACE_TEXT_DOCUMENT_CONTENT)
    async def content(params: types.TextDocumentContentParams) -> types.TextDocumentContentResult:
        return types.TextDocumentContentResult(text=await plans.content(params.uri))


def plan_uri(source: Path) -> str:
    return SCHEME + source.as_uri().removeprefix("file") + _SUFFIX


def source_of(uri: str) -> Path | None:
    return path_of("file" + uri.removeprefix(SCHEME).removesuffix(_SUFFIX))


def _rendered(analysis: Analysis) -> str:
    from sayso.compiler import render_test

    if analysis.test:
        return render_test(analysis.test)
    return f"! {analysis.path.name} has no plan: it is not a test, or it cannot be read\n"


class _Plans:
    def __init__(self, server: SaysoServer) -> None:
        self._server = server
        # Each source's plan that the editor holds. It asks again after a refresh if it still does.
        self._virtual: dict[Path, str] = {}
        # For editors that have no virtual documents.
        self._files: dict[Path, Path] = {}
        self._expired: set[Path] = set()
        self._refresh = Debounced(self._refresh_expired)

    def offer_scheme(self) -> None:
        if self._server.supports("workspace.text_document_content.dynamic_registration"):
            registration = types.Registration(
                id=SCHEME,
                method=types.WORKSPACE_TEXT_DOCUMENT_CONTENT,
                register_options={"schemes": [SCHEME]},
            )
            self._server.client_register_capability(types.RegistrationParams([registration]))

    async def content(self, uri: str) -> str:
        if (source := source_of(uri)) is None:
            return f"! {uri} is not the plan of a test\n"
        text = _rendered(await self._server.documents.settled_analysis(source))
        self._virtual[source] = uri
        return text

    async def show(self, source: Path, _: tuple[object, ...]) -> Result:
        await self._server.compiled(source)
        text = _rendered(self._server.documents.analysis(source))
        result = {"ok": True, "uri": plan_uri(source), "text": text}
        if self._server.supports("workspace.text_document_content"):
            self._virtual.setdefault(source, plan_uri(source))
            self._open(plan_uri(source), "This editor could not open the plan.")
            return result
        file = self._write(source, text)
        self._open(file.as_uri(), f"The plan is in {file}")
        return result | {"file": str(file)}

    def expire(self, source: Path) -> None:
        if source in self._virtual or source in self._files:
            self._expired.add(source)
            self._refresh.after(_PAUSE_SECONDS)

    def close(self, source: Path) -> None:
        """Unsaved text went with the document, so a plan that stays open falls back to the disk."""
        self._files.pop(source, None)
        self.expire(source)

    def _open(self, uri: str, otherwise: str) -> None:
        def check(answer: Future[types.ShowDocumentResult]) -> None:
            if answer.cancelled():
                return
            if answer.exception() or not getattr(answer.result(), "success", False):
                self._server.tell(otherwise)

        params = types.ShowDocumentParams(uri=uri, take_focus=False)
        self._server.window_show_document(params).add_done_callback(check)

    def _refresh_expired(self) -> None:
        while self._expired and not self._server.was_shut_down:
            source = self._expired.pop()
            if uri := self._virtual.pop(source, None):
                params = types.TextDocumentContentRefreshParams(uri=uri)
                self._server.workspace_text_document_content_refresh(params)
            if source in self._files:
                self._write(source, _rendered(self._server.documents.analysis(source)))

    @cached_property
    def _folder(self) -> str:
        return self._server.cleanup.enter_context(
            TemporaryDirectory(prefix="sayso-", ignore_cleanup_errors=True)
        )

    def _write(self, source: Path, text: str) -> Path:
        try:
            if source not in self._files:
                self._files[source] = Path(mkdtemp(dir=self._folder), source.name + _SUFFIX)
            self._files[source].write_text(text, encoding="utf-8", errors="replace")
        except OSError as error:
            raise InputError(f"the plan cannot be written to a temporary file: {error}") from error
        return self._files[source]
