"""A view tree as the XML that `uiautomator dump` writes."""

import re
from html import escape

from sayso.demo.ui.geometry import SCREEN, Rect
from sayso.demo.ui.view import View

_PROLOGUE = "<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>"
_BEYOND_16_BITS = re.compile("[\U00010000-\U0010ffff]")


def dump(root: View, package: str) -> str:
    return f'{_PROLOGUE}<hierarchy rotation="0">{_node(root, 0, package, SCREEN)}</hierarchy>'


def dump_windows(windows: list[tuple[View, str]], depth: int) -> str:
    """As the resident server writes it, with a dot for each half of an emoji."""
    nodes = "".join(_node(root, 0, package, SCREEN, depth) for root, package in windows)
    body = f">\r\n{_BEYOND_16_BITS.sub('..', nodes)}\r\n</hierarchy>" if nodes else " />"
    return f'{_PROLOGUE}\r\n<hierarchy rotation="0"{body}'


def resource_id(view: View, package: str) -> str:
    return view.id if ":" in view.id or not view.id else f"{package}:id/{view.id}"


def _node(view: View, index: int, package: str, clip: Rect, depth: int | None = None) -> str:
    """Only the resident server has a `depth`, below which it leaves everything out."""
    visible = view.bounds.clipped(clip)
    if visible.empty:
        return ""
    attributes = {
        **({"NAF": True} if _not_accessibility_friendly(view) else {}),
        "index": index,
        "text": view.text,
        "resource-id": resource_id(view, package),
        "class": view.class_name,
        "package": package,
        "content-desc": view.description,
        "checkable": view.checked is not None,
        "checked": bool(view.checked),
        "clickable": view.clickable,
        "enabled": view.enabled,
        "focusable": view.clickable or bool(view.on_scroll),
        "focused": view.focused,
        "scrollable": bool(view.on_scroll),
        "long-clickable": bool(view.on_long_press or view.editor),
        "password": bool(view.editor and view.editor.password),
        "selected": False,
        "bounds": visible,
        **({} if depth is None else {"visible-to-user": True, "hint": "", "display-id": 0}),
    }
    tag = " ".join(f'{name}="{_value(value)}"' for name, value in attributes.items())
    children = "".join(
        _node(child, at, package, visible, depth and depth - 1)
        for at, child in enumerate(view.children if depth != 0 else ())
    )
    return f"<node {tag}>{children}</node>" if children else f"<node {tag} />"


def _not_accessibility_friendly(view: View) -> bool:
    named = any(inner.text or inner.description for inner, _ in view.walk())
    return view.clickable and view.enabled and not named


def _value(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return escape(str(value), quote=False).replace('"', "&quot;")
