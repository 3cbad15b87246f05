"""Quick fixes: the edits that diagnostics carry."""

from lsprotocol import types

from sayso.lsp.features.diagnostics import to_lsp
from sayso.lsp.server import SaysoServer

_KIND = types.CodeActionKind.QuickFix


def register(server: SaysoServer) -> None:
    @server.feature(
        types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions(code_action_kinds=[_KIND])
    )
    async def code_actions(params: types.CodeActionParams) -> list[types.CodeAction]:
        uri = params.text_document.uri
        path = server.sources.path_of(uri)
        if path is None or _KIND not in (params.context.only or [_KIND]):
            return []
        diagnostics = (await server.documents.settled_analysis(path)).diagnostics
        text = server.sources.text(path)
        first, last = params.range.start.line, params.range.end.line
        return [
            types.CodeAction(
                title=fix.title,
                kind=_KIND,
                diagnostics=[to_lsp(diagnostic, text)],
                is_preferred=len(diagnostic.fixes) == 1,
                edit=types.WorkspaceEdit(
                    changes={
                        uri: [
                            types.TextEdit(
                                range=text.range_of(fix.span),
                                new_text=fix.text.replace("\n", text.line_end),
                            )
                        ]
                    }
                ),
            )
            for diagnostic in diagnostics
            if diagnostic.file == path
            for fix in diagnostic.fixes
            if min(fix.span.start, diagnostic.span.start).line <= last
            and first <= max(fix.span.end, diagnostic.span.end).line
        ]
