"""What the editor says at `initialize`, and later in `sayso/configure`."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from sayso.lsp.offers import TRUST, Refusal
from sayso.lsp.params import Params

if TYPE_CHECKING:
    from sayso.compiler import CompiledTest
    from sayso.settings import Settings


@dataclass(slots=True)
class Options:
    is_trusted: bool = True
    # Whether the client takes the `sayso/…` notifications and requests.
    has_extension: bool = False
    # These override sayso.toml, as flags do.
    device: str | None = None
    model: str | None = None

    def start(self, given: Params) -> None:
        self.is_trusted = given.get("trusted", bool) is not False
        self.has_extension = bool(given.get("extension", bool))
        self.update(given)

    def update(self, given: Params) -> None:
        for name in ("device", "model"):
            if name in given:
                setattr(self, name, (given.get(name, str) or "").strip() or None)

    def over(self, settings: Settings) -> Settings:
        return replace(
            settings, device=self.device or settings.device, model=self.model or settings.model
        )

    def applied_to(self, test: CompiledTest) -> CompiledTest:
        return replace(test, settings=self.over(test.settings))

    def require_trust(self) -> None:
        if not self.is_trusted:
            raise Refusal("in an untrusted workspace nothing runs on a device or a model", TRUST)
