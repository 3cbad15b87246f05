"""A plan as a flat run of single deeds, so that two ways to write one thing compare alike."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from sayso.lint.fidelity.model import NESTED_LIST
from sayso.plan.durations import parse_duration
from sayso.plan.nodes import Command, IfPresent, Node, Read, Repeat, Steps, When
from sayso.plan.placeholders import placeholders_in
from sayso.plan.render import describe
from sayso.plan.selectors import Guard, Selector, parse_selector
from sayso.plan.values import key_name

TAPS = ("tap", "long-press", "double-tap")
# These cannot change what the app does.
HARMLESS = ("check", "sleep", "screenshot", "scroll-to", "read", "list")
_KINDS = {"assert": "check", "wait": "check", "text": "type", "clear": "wipe"}


class Enclosure(NamedTuple):
    guard: "Act"
    # Whether the body runs when the guard's selector shows, or when it does not.
    when_shown: bool


@dataclass(eq=False)
class Act:
    """`kind` is a command's name, or check, type, erase, wipe, read, if, loop or list."""

    kind: str
    node: Node
    within: tuple[Enclosure, ...]
    selector: Selector | None = None
    # What is typed or expected, or the command's other arguments.
    value: str | None = None
    is_gone: bool = False
    seconds: float | None = None
    # Comes of a flag, as the wipe in `launch --clear`, and has no node of its own.
    is_implied: bool = False
    # For a guard: the acts that its node holds, those of its own branch first.
    body: list["Act"] = field(default_factory=list)

    def __str__(self) -> str:
        return self._description

    @cached_property
    def _description(self) -> str:
        return "the nested list" if self.kind == "list" else f"`{describe(self.node)}`"

    @property
    def is_guard(self) -> bool:
        return self.kind in ("if", "loop")

    @property
    def states(self) -> set[str]:
        """As flags, such as `not-checked`."""
        states = self.selector.states if self.selector else ()
        return {state if wanted else f"not-{state}" for state, wanted in states}

    def has(self, flag: str) -> bool:
        return isinstance(self.node, Command) and self.node.has(flag)

    def shares_target(self, other: "Act") -> bool:
        mine, theirs = self.selector, other.selector
        return bool(mine and theirs and mine.value.casefold() == theirs.value.casefold())


def acts_of(steps: Steps, within: tuple[Enclosure, ...] = ()) -> list[Act]:
    """In running order, each guard before what it holds."""
    return [act for node in steps for act in _acts(node, within)]


def _acts(node: Node, within: tuple[Enclosure, ...]) -> Iterator[Act]:
    if isinstance(node, Command):
        yield from _command_acts(node, within)
    elif isinstance(node, Read):
        yield Act("read", node, within, parse_selector(node.selector))
    elif isinstance(node, When):
        yield from _when_acts(node, within)
    else:
        guard = _guard("if" if isinstance(node, IfPresent) else "loop", node, node.guard, within)
        guard.body = acts_of(node.body, (*within, Enclosure(guard, not isinstance(node, Repeat))))
        yield from (guard, *guard.body)


def _when_acts(node: When, within: tuple[Enclosure, ...]) -> list[Act]:
    acts: list[Act] = []
    starts = []
    for branch in node.branches:
        guard = _guard("if", node, branch.guard, within)
        starts.append((guard, len(acts) + 1))
        inside = (*within, Enclosure(guard, True))
        acts += [guard, *acts_of(branch.body, inside)]
        if not branch.body and node.otherwise is None:
            # With no `else` one of the branches must show, and that is a check.
            acts.append(Act("check", node, inside, guard.selector, seconds=guard.seconds))
        within = (*within, Enclosure(guard, False))
    acts += acts_of(node.otherwise or (), within)
    for guard, start in starts:
        guard.body = acts[start:]
    return acts


def _guard(kind: str, node: Node, guard: Guard, within: tuple[Enclosure, ...]) -> Act:
    return Act(kind, node, within, guard.selector, seconds=_seconds(guard.wait))


def _command_acts(node: Command, within: tuple[Enclosure, ...]) -> Iterator[Act]:
    if node.command == NESTED_LIST.command:
        yield Act("list", node, within)
        return
    act = Act(_KINDS.get(node.command, node.command), node, within, is_gone=node.has("gone"))
    arguments = node.positionals
    if node.spec.has_selector:
        act.selector, arguments = node.selector, arguments[1:]
    elif (on := node.flag("on")) is not None:
        act.selector = parse_selector(on)
    act.value = " ".join(arguments) if arguments else node.flag("text")
    act.seconds = _seconds(node.flag("timeout") or node.flag("wait"))
    if act.kind == "sleep":
        act.seconds, act.value = _seconds(act.value), None
    elif act.kind == "key" and act.value and not placeholders_in(act.value):
        act.value = key_name(act.value)
        if act.value in ("back", "home", "enter"):
            act.kind, act.value = act.value, None
    elif act.kind == "device" and arguments[0] == "set":
        yield from (replace(act, value=setting) for setting in arguments[1:])
        return
    yield from _with_flags(act)


def _with_flags(act: Act) -> Iterator[Act]:
    waits = act.seconds is not None or bool(act.selector and act.selector.states)
    if waits and act.kind in (*TAPS, "type"):
        yield replace(act, kind="check", value=None, is_implied=True)
    if act.kind == "launch" and act.has("clear"):
        yield replace(act, kind="wipe", is_implied=True)
    if act.kind == "type" and act.has("clear"):
        yield replace(act, kind="erase", value=None, is_implied=bool(act.value))
    if act.kind != "type" or act.value:
        yield act
    if act.has("enter"):
        yield Act("enter", act.node, act.within, is_implied=True)


def _seconds(duration: str | None) -> float | None:
    return None if duration is None or placeholders_in(duration) else parse_duration(duration)
