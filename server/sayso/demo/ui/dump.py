"""A view tree as the XML that `uiautomator dump` writes."""

from html import escape

from sayso.demo.ui.geometry import SCREEN, Rect
from sayso.demo.ui.view import View

_PROLOGUE = "<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>"


def dump(root: View, package: str) -> str:
    return f'{_PROLOGUE}<hierarchy rotation="0">{_node(root, 0, package, SCREEN)}</hierarchy>'


def _node(view: View, index: int, package: str, clip: Rect) -> str:
    visible = view.bounds.clipped(clip)
    if visible.empty:
        return ""
    attributes = {
        **({"NAF": True} if _not_accessibility_friendly(view) else {}),
        "index": index,
        "text": view.text,
        "resource-id": view.id if ":" in view.id or not view.id else f"{package}:id/{view.id}",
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
    }
    tag = " ".join(f'{name}="{_value(value)}"' for name, value in attributes.items())
    children = "".join(_node(child, at, package, visible) for at, child in enumerate(view.children))
    return f"<node {tag}>{children}</node>" if children else f"<node {tag} />"


def _not_accessibility_friendly(view: View) -> bool:
    named = any(inner.text or inner.description for inner, _ in view.walk())
    return view.clickable and view.enabled and not named


def _value(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return escape(str(value), quote=False).replace('"', "&quot;")
