"""Points and rectangles, in the device's pixels."""

from typing import NamedTuple


class Point(NamedTuple):
    x: int
    y: int


class Bounds(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int
