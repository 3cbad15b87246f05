"""What a plan can ask for and an iOS simulator cannot do. Android does everything."""

from collections.abc import Iterator

from sayso.plan.commands import SELECTOR
from sayso.plan.nodes import Command, Node, Platform, Read, When
from sayso.plan.selectors import Selector, parse_selector
from sayso.plan.values import key_name

# Home, and the keys of a hardware keyboard.
IOS_KEYS = frozenset(
    {"home", "enter", "tab", "space", "escape", "del", "forward_del"}
    | {"dpad_up", "dpad_down", "dpad_left", "dpad_right"}
)
IOS_DEVICE_SETTINGS = frozenset({"dark"})
IOS_PERMISSIONS = frozenset(
    {"microphone", "location", "background-location", "contacts", "calendar", "photos", "motion"}
)
_UNREPORTED_STATES = ("selected", "focused")
_NO_BACK_KEY = "iOS has no Back key; tap the screen's own back button"


def unsupported(node: Node, platform: Platform) -> str | None:
    """Why the platform cannot do a node that has passed the gate, whatever its bodies hold.

    A value with a placeholder can only be judged once it is filled.
    """
    if platform != "ios":
        return None
    for selector in _selectors(node):
        for state, _ in selector.states:
            if state in _UNREPORTED_STATES:
                return f"iOS does not report whether an element is {state}; check what shows"
    return _unsupported_command(node) if isinstance(node, Command) else None


def _unsupported_command(node: Command) -> str | None:
    known = [word for word in node.positionals if "{{" not in word]
    match node.command, known:
        case "back", _:
            return _NO_BACK_KEY
        case "key", [key] if (name := key_name(key)) not in IOS_KEYS:
            return _NO_BACK_KEY if name == "back" else f"an iOS simulator has no {key} key"
        case "permission", ["grant" | "revoke", name] if name not in IOS_PERMISSIONS:
            return f"an iOS simulator cannot set the {name} permission; answer the app's dialog"
        case "device", [_, *settings]:
            for name in (setting.partition("=")[0] for setting in settings):
                if name not in IOS_DEVICE_SETTINGS:
                    return f"an iOS simulator has no {name} setting, only dark"
    return None


def _selectors(node: Node) -> Iterator[Selector]:
    pending = list(_own_selectors(node))
    while pending:
        selector = pending.pop()
        pending += [anchor for _, anchor in selector.relations]
        yield selector


def _own_selectors(node: Node) -> Iterator[Selector]:
    if isinstance(node, When):
        yield from (branch.guard.selector for branch in node.branches)
    elif isinstance(node, Read):
        yield parse_selector(node.selector)
    elif not isinstance(node, Command):
        yield node.guard.selector
    elif node.spec.has_selector:
        yield node.selector
    else:
        kinds = node.spec.flags
        yield from (parse_selector(f.value) for f in node.flags if kinds[f.name] is SELECTOR)
