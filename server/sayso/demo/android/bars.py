"""The status bar and the gesture handle. They are in screenshots and never in a dump."""

from sayso.demo.ui.geometry import NAVIGATION_BAR, STATUS_BAR, Rect
from sayso.demo.ui.paint import Layer
from sayso.demo.ui.shapes import INK, Box, Caption

_CLOCK = Caption(STATUS_BAR.inset(63, 0), "9:30", 38)
_SIGNAL = [Box(Rect(890 + 12 * n, 64 - 8 * n, 898 + 12 * n, 74), INK, 2) for n in range(4)]
_BATTERY = [Box(Rect(958, 44, 1012, 73), INK, 7), Box(Rect(1014, 53, 1018, 64), INK, 1)]

LAYERS: list[Layer] = [
    (STATUS_BAR, (_CLOCK, *_SIGNAL, *_BATTERY)),
    (NAVIGATION_BAR, (Box(NAVIGATION_BAR.inset(400, 26), INK, 5),)),
]
