"""The language server."""

from sayso.lsp.stdio import serve

__all__ = ["serve"]
