"""Puts values in the place of a node's placeholders, as data and never as syntax."""

from collections.abc import Callable

from sayso.plan.commands import SELECTOR, Argument
from sayso.plan.nodes import Command, Flag, Node, When
from sayso.plan.placeholders import substitute
from sayso.plan.selectors import Guard, parse_guard, parse_selector


def filled(node: Node, value_of: Callable[[str], str]) -> Node:
    """The node with its own text filled in and its bodies as they were.

    Raises ValueError where a value cannot stand, such as a word for an index.
    """

    def fill(text: str) -> str:
        return substitute(text, value_of)

    def fill_argument(kind: Argument | None, text: str) -> str:
        if "{{" not in text:
            return text
        return str(parse_selector(text).filled(fill)) if kind is SELECTOR else fill(text)

    def fill_guard(text: str) -> str:
        if "{{" not in text:
            return text
        guard = parse_guard(text)
        return str(Guard(guard.selector.filled(fill), guard.wait and fill(guard.wait)))

    if isinstance(node, Command):
        kinds = dict(enumerate(node.spec.positionals))
        flag_kinds = node.spec.all_flags
        positionals = tuple(
            fill_argument(kinds.get(at), text) for at, text in enumerate(node.positionals)
        )
        flags = tuple(
            Flag(name=flag.name, value=fill_argument(flag_kinds.get(flag.name), flag.value))
            for flag in node.flags
        )
        return node.model_copy(update={"positionals": positionals, "flags": flags})
    if isinstance(node, When):
        branches = tuple(
            branch.model_copy(update={"selector": fill_guard(branch.selector)})
            for branch in node.branches
        )
        return node.model_copy(update={"branches": branches})
    return node.model_copy(update={"selector": fill_guard(node.selector)})
