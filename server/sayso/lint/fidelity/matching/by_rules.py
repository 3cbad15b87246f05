"""Compares a sentence's steps with those of the compiler's rules, where the rules have some."""

from collections.abc import Iterator, Sequence

from sayso.lint.fidelity.matching.acts import Act, acts_of
from sayso.lint.fidelity.matching.comparison import Comparison
from sayso.plan.nodes import Command

# Two faithful readings of one sentence may differ in these.
_MATTERS_OF_TASTE = ("enabled", "contains", "selected")


def is_as_by_rules(comparison: Comparison) -> bool:
    by_rules = comparison.instruction.by_rules
    if by_rules is None or comparison.escaped or comparison.captured:
        return False
    theirs, own = acts_of(by_rules), comparison.acts
    if not any(act.kind == "screenshot" for act in theirs):
        own = [act for act in own if act.kind != "screenshot"]
    return _outline(theirs) == _outline(own)


def left_out(comparison: Comparison) -> list[Act]:
    """The rules' steps that are missing, if the sentence has no others than the rules'."""
    by_rules = acts_of(comparison.instruction.by_rules or ())
    theirs = [act for act in by_rules if act.kind != "screenshot"]
    own = {str(act) for act in comparison.acts if act.kind != "screenshot"}
    unasked = (act for act in comparison.strays if act.kind == "check" and not act.is_implied)
    own -= set(map(str, unasked)) - set(map(str, theirs))
    if not own <= set(map(str, theirs)):
        return []
    return [act for act in theirs if str(act) not in own]


def lost_flags(comparison: Comparison) -> Iterator[tuple[Act, str]]:
    """Where one step differs from the rules' only by a flag that it lacks."""
    for own, theirs in _only_difference(comparison):
        if isinstance(own.node, Command) and isinstance(theirs.node, Command):
            is_same = own.node.positionals[1:] == theirs.node.positionals[1:] and (
                own.shares_target(theirs) or own.selector is theirs.selector
            )
            if (
                is_same
                and own.node.command == theirs.node.command
                and set(own.node.flags) < set(theirs.node.flags)
            ):
                lost = (flag.name for flag in theirs.node.flags if flag not in own.node.flags)
                yield from ((own, name) for name in lost if name not in _MATTERS_OF_TASTE)


def other_pauses(comparison: Comparison) -> Iterator[tuple[Act, Act]]:
    for own, theirs in _only_difference(comparison):
        if own.kind == theirs.kind == "sleep" and own.seconds != theirs.seconds:
            yield own, theirs


def _only_difference(comparison: Comparison) -> list[tuple[Act, Act]]:
    """The step that differs and the rules' in its place, if all the others are alike."""
    own, theirs = _steps(comparison.acts), _steps(acts_of(comparison.instruction.by_rules or ()))
    if len(own) != len(theirs):
        return []
    pairs = [(a, b) for a, b in zip(own, theirs, strict=True) if str(a) != str(b)]
    return pairs if len(pairs) == 1 else []


def _steps(acts: Sequence[Act]) -> list[Act]:
    return [act for act in acts if not act.is_implied and act.kind != "screenshot"]


def is_reordered(comparison: Comparison) -> bool:
    """Whether it has just the rules' steps, in another order."""
    theirs = [str(act) for act in acts_of(comparison.instruction.by_rules or ())]
    own = [str(act) for act in comparison.acts]
    return own != theirs and sorted(own) == sorted(theirs)


def _outline(acts: Sequence[Act]) -> list[tuple[str, str, list[bool]]]:
    own = set(acts)
    return [
        (act.kind, str(act), [each.when_shown for each in act.within if each.guard in own])
        for act in acts
    ]
