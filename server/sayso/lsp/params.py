"""The parameters of Sayso's own messages, which lsprotocol does not know."""

from collections.abc import Mapping
from typing import Any, TypeVar

from cattrs import Converter
from pygls.protocol import (
    JsonRPCNotification,
    JsonRPCRequestMessage,
    JsonRPCResponseMessage,
    default_converter,
)

from sayso.errors import InputError

T = TypeVar("T")


def plain_converter() -> Converter:
    """pygls would turn their JSON objects into named tuples, and make a class for each."""
    converter: Converter = default_converter()  # type: ignore[no-untyped-call]
    for kind in (JsonRPCRequestMessage, JsonRPCNotification):
        converter.register_structure_hook(kind, lambda data, cls: cls(**{"params": None, **data}))
    converter.register_structure_hook(
        JsonRPCResponseMessage, lambda data, cls: cls(**{"result": None, **data})
    )
    return converter


class Params:
    def __init__(self, given: object) -> None:
        self._given: Mapping[str, Any] = given if isinstance(given, Mapping) else {}

    def __contains__(self, name: str) -> bool:
        return name in self._given

    def get(self, name: str, kind: type[T]) -> T | None:
        value = self._given.get(name)
        return value if type(value) is kind else None

    def need(self, name: str, kind: type[T]) -> T:
        """Raises InputError."""
        if (value := self.get(name, kind)) is None:
            raise InputError(f"the request needs `{name}`, of type {kind.__name__}")
        return value

    def inner(self, name: str) -> "Params":
        return Params(self._given.get(name))
