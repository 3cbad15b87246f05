"""Buttons on a message. Each runs a command of the VS Code extension, so only it shows them."""

from typing import NamedTuple

from sayso.errors import SaysoError


class Offer(NamedTuple):
    title: str
    command: str
    arguments: tuple[str, ...] = ()


TRUST = Offer("Manage Workspace Trust", "workbench.trust.manage")
CHOOSE_DEVICE = Offer("Choose Device", "sayso.chooseDevice")
USE_DEMO_PHONE = Offer("Use Demo Phone", "sayso.chooseDevice", ("demo",))
SET_KEY = Offer("Set API Key", "sayso.setKey")
CHOOSE_MODEL = Offer("Choose Model", "sayso.chooseModel")


class Refusal(SaysoError):
    def __init__(self, message: str, *offers: Offer) -> None:
        super().__init__(message)
        self.offers = offers
