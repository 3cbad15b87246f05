"""Compares a sentence's steps with those of the compiler's rules, where the rules have some."""

from collections.abc import Sequence

from sayso.lint.fidelity.matching.acts import Act, acts_of
from sayso.lint.fidelity.matching.comparison import Comparison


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
    theirs = acts_of(comparison.instruction.by_rules or ())
    own = {str(act) for act in comparison.acts if act.kind != "screenshot"}
    if not own <= set(map(str, theirs)):
        return []
    return [act for act in theirs if str(act) not in own]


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
