"""The display, in pixels."""

from typing import NamedTuple


class Rect(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def center(self) -> tuple[int, int]:
        return (self.left + self.right) // 2, (self.top + self.bottom) // 2

    @property
    def empty(self) -> bool:
        return self.width <= 0 or self.height <= 0

    def contains(self, x: float, y: float) -> bool:
        return self.left <= x < self.right and self.top <= y < self.bottom

    def clipped(self, to: "Rect") -> "Rect":
        return Rect(
            max(self.left, to.left),
            max(self.top, to.top),
            min(self.right, to.right),
            min(self.bottom, to.bottom),
        )

    def inset(self, x: int, y: int) -> "Rect":
        return Rect(self.left + x, self.top + y, self.right - x, self.bottom - y)

    def __str__(self) -> str:
        return f"[{self.left},{self.top}][{self.right},{self.bottom}]"


def square(x: int, y: int, radius: int) -> Rect:
    return Rect(x - radius, y - radius, x + radius, y + radius)


DENSITY = 420
SCREEN = Rect(0, 0, 1080, 2400)
STATUS_BAR = Rect(0, 0, 1080, 114)
NAVIGATION_BAR = Rect(0, 2337, 1080, 2400)
KEYBOARD = Rect(0, 1517, 1080, 2400)
