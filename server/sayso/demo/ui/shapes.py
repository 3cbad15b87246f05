"""What views look like, as values: equal shapes make equal pictures."""

from dataclasses import dataclass
from typing import Literal

from sayso.demo.ui.geometry import Rect

PRIMARY = "#3a5ba9"
ON_PRIMARY = "#ffffff"
CONTAINER = "#dae2ff"
ON_CONTAINER = "#0b1b46"
SURFACE = "#faf8ff"
CARD = "#eeedf6"
INK = "#1a1b21"
MUTED = "#5a5d69"
OUTLINE = "#757780"
DIVIDER = "#e0e0ea"
DISABLED = "#9a9aa2"
ERROR = "#ba1a1a"

Align = Literal["left", "center", "right"]


@dataclass(frozen=True)
class Box:
    rect: Rect
    fill: str | None
    radius: int = 0
    outline: str | None = None
    stroke: int = 3


@dataclass(frozen=True)
class Caption:
    """Text, centred from top to bottom of its rectangle."""

    rect: Rect
    text: str
    size: int
    color: str = INK
    align: Align = "left"


@dataclass(frozen=True)
class Line:
    points: tuple[tuple[int, int], ...]
    color: str
    stroke: int = 6


@dataclass(frozen=True)
class Scrim:
    """Darkens everything under it."""


Shape = Box | Caption | Line | Scrim
