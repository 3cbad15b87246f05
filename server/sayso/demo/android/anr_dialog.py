"""The system's dialog over an app that has stopped responding."""

from sayso.demo.ui import shapes as ink
from sayso.demo.ui.geometry import Rect
from sayso.demo.ui.shapes import Box
from sayso.demo.ui.view import Action, View
from sayso.demo.ui.widgets import button, label, window

_BOUNDS = Rect(70, 930, 1010, 1490)


def view(app_label: str, *, on_close: Action, on_wait: Action) -> View:
    title = f"{app_label} isn't responding"
    return window(
        label(Rect(133, 980, 947, 1090), title, id="alertTitle", size=54),
        button(Rect(133, 1120, 947, 1267), "Close app", on_close, id="aerr_close", tonal=True),
        button(Rect(133, 1288, 947, 1435), "Wait", on_wait, id="aerr_wait", tonal=True),
        bounds=_BOUNDS,
        background=[Box(_BOUNDS, ink.SURFACE, 74)],
    )
