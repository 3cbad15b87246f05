"""Colours actions, targets and values, and dims notes."""

from collections.abc import Iterator

from lsprotocol import types

from sayso.diagnostics import Span
from sayso.lsp.cursors import test_at
from sayso.lsp.server import SaysoServer
from sayso.lsp.text import Text

# Standard types, so that every editor's theme has a colour for them.
_TYPES = {
    "ACTION": "function",
    "CONDITION": "keyword",
    "TARGET": "type",
    "VALUE": "string",
    "VARIABLE": "variable",
    "NOTE": "comment",
}
_LEGEND = types.SemanticTokensLegend(token_types=list(_TYPES.values()), token_modifiers=[])


def register(server: SaysoServer) -> None:
    @server.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, _LEGEND)
    async def tokens(params: types.SemanticTokensParams) -> types.SemanticTokens | None:
        if (test := await test_at(server, params.text_document.uri)) is None:
            return None
        from sayso.authoring.colouring import colours

        text, data, last = server.sources.text(test.path), list[int](), types.Position(0, 0)
        for span, colour in colours(test, text.line):
            for piece in _by_line(text, span):
                start, lines = piece.start, piece.start.line - last.line
                offset = start.character - (0 if lines else last.character)
                length = piece.end.character - start.character
                data += [lines, offset, length, list(_TYPES).index(colour.name), 0]
                last = start
        return types.SemanticTokens(data=data)


def _by_line(text: Text, span: Span) -> Iterator[types.Range]:
    for line in range(span.start.line, span.end.line + 1):
        start = span.start.column if line == span.start.line else 0
        end = span.end.column if line == span.end.line else len(text.line(line))
        if start < end:
            yield text.range_of(Span.on_line(line, start, end))
