"""The server's selectors. A field counts only if its bit is set in the selector's mask."""

import operator
import re
from collections.abc import Callable
from typing import Any

from sayso.demo.android.system import Window
from sayso.demo.ui.dump import resource_id
from sayso.demo.ui.view import View


def _matches(value: str, pattern: str) -> bool:
    return bool(re.fullmatch(pattern, value, re.DOTALL))


# Each is a field's bit, the property that it tests, and the test.
_FIELDS: dict[str, tuple[int, str, Callable[[Any, Any], bool]]] = {
    "text": (0x01, "text", operator.eq),
    "textContains": (0x02, "text", operator.contains),
    "textMatches": (0x04, "text", _matches),
    "className": (0x10, "className", operator.eq),
    "description": (0x40, "contentDescription", operator.eq),
    "descriptionContains": (0x80, "contentDescription", operator.contains),
    "descriptionMatches": (0x100, "contentDescription", _matches),
    "focused": (0x20000, "focused", operator.eq),
    "resourceId": (0x200000, "resourceName", operator.eq),
}


def find_views(window: Window, selector: dict[str, Any]) -> list[tuple[View, dict[str, Any]]]:
    """Each view that matches, and its properties. Raises ValueError for a field it lacks."""
    mask = selector.get("mask", 0)
    if mask & ~sum(bit for bit, _, _ in _FIELDS.values()) or selector.get("childOrSibling"):
        raise ValueError("this selector is not simulated")
    found = []
    for view, visible in window.root.walk():
        info = {
            "bounds": visible._asdict(),
            "visibleBounds": visible._asdict(),
            "checked": bool(view.checked),
            "className": view.class_name,
            "clickable": view.clickable,
            "contentDescription": view.description or None,
            "enabled": view.enabled,
            "focused": view.focused,
            "packageName": window.package,
            "resourceName": resource_id(view, window.package) or None,
            "text": view.text,
        }
        if all(
            info[key] is not None and holds(info[key], selector.get(name))
            for name, (bit, key, holds) in _FIELDS.items()
            if mask & bit
        ):
            found.append((view, info))
    return found
