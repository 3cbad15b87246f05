"""The system's dialog that asks whether an app may send notifications."""

from collections.abc import Callable
from dataclasses import replace

from sayso.demo.ui import shapes as ink
from sayso.demo.ui.geometry import Rect, square
from sayso.demo.ui.shapes import Box, Caption
from sayso.demo.ui.view import View
from sayso.demo.ui.widgets import button, group, label, window

PACKAGE = "com.google.android.permissioncontroller"
ACTIVITY = "com.android.permissioncontroller.permission.ui.GrantPermissionsActivity"

_ID = "com.android.permissioncontroller:id/"
_BOUNDS = Rect(70, 830, 1010, 1590)
_BELL = [
    Box(Rect(516, 900, 564, 956), ink.PRIMARY, 22),
    Box(Rect(506, 942, 574, 956), ink.PRIMARY, 6),
    Box(square(540, 966, 8), ink.PRIMARY, 8),
]


def view(app_label: str, answer: Callable[[bool], None]) -> View:
    lines = (f"Allow {app_label} to send you", "notifications?")
    area = Rect(133, 1005, 947, 1165)
    message = replace(
        label(area, " ".join(lines), id=_ID + "permission_message"),
        shapes=[Caption(area, "\n".join(lines), 54, align="center")],
    )
    icon = View(
        "android.widget.ImageView", square(540, 935, 42), id=_ID + "permission_icon", shapes=_BELL
    )

    def choice(top: int, text: str, name: str, allowed: bool) -> View:
        bounds = Rect(133, top, 947, top + 147)
        return button(bounds, text, lambda: answer(allowed), id=_ID + name, tonal=True)

    dialog = group(
        _BOUNDS,
        group(_BOUNDS._replace(bottom=1200), icon, message, id=_ID + "content_container"),
        choice(1215, "Allow", "permission_allow_button", True),
        choice(1383, "Don’t allow", "permission_deny_button", False),
        id=_ID + "grant_dialog",
    )
    return window(dialog, bounds=_BOUNDS, background=[Box(_BOUNDS, ink.SURFACE, 74)])
