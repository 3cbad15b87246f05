"""The shop's one picture."""

from sayso.demo.ui.geometry import Rect
from sayso.demo.ui.shapes import Box, Shape


def bag(x: int, y: int, size: int, color: str) -> list[Shape]:
    """A shopping bag, `size` wide, centred on a point."""
    half, quarter, tenth = size // 2, size // 4, size // 10
    handle = Rect(x - quarter, y - half - tenth, x + quarter, y + tenth)
    body = Rect(x - half, y - quarter, x + half, y + half)
    return [Box(handle, None, quarter, color, size // 12), Box(body, color, tenth)]
