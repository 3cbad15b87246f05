"""Runs the seven rules."""

from collections.abc import Mapping, Sequence

from sayso.lint.fidelity import (
    changed_step,
    dropped_directive,
    dropped_step,
    invented_step,
    lost_condition,
    missing_ending,
    short_plan,
)
from sayso.lint.fidelity.acts import Act, acts_of
from sayso.lint.fidelity.comparison import Comparison, compare
from sayso.lint.fidelity.model import Finding, Instruction, Scope
from sayso.lint.fidelity.naming import Glossary
from sayso.lint.fidelity.nesting import Nesting
from sayso.lint.fidelity.reading import Reading, read
from sayso.plan.nodes import Steps

_SENTENCE_RULES = (dropped_step, changed_step, invented_step, lost_condition, dropped_directive)


def lint_answers(
    instructions: Sequence[Instruction], answers: Mapping[int, Steps], scope: Scope
) -> list[Finding]:
    """Judges the steps given for some instructions. The others are context, and count as covered.

    The steps must have passed the gate.
    """
    platform = scope.platform or "android"
    readings = [read(instruction, platform) for instruction in instructions]
    glossary = Glossary(readings, scope)
    nesting = Nesting(instructions, readings)
    comparisons = [
        compare(index, instructions[index], acts_of(steps), glossary, platform)
        for index, steps in sorted(answers.items())
        if steps or not nesting.is_off(index)
    ]
    return judge(instructions, readings, comparisons)


def judge(
    instructions: Sequence[Instruction],
    readings: Sequence[Reading],
    comparisons: Sequence[Comparison],
) -> list[Finding]:
    findings = [*short_plan.check(instructions, comparisons)]
    for comparison in comparisons:
        if not _is_as_by_rules(comparison):
            findings += [found for rule in _SENTENCE_RULES for found in rule.check(comparison)]
    findings += missing_ending.check(readings, comparisons)
    return list(dict.fromkeys(findings))


def _is_as_by_rules(comparison: Comparison) -> bool:
    by_rules = comparison.instruction.by_rules
    if by_rules is None or comparison.escaped or comparison.captured:
        return False
    return _outline(acts_of(by_rules)) == _outline(comparison.acts)


def _outline(acts: Sequence[Act]) -> list[tuple[str, str, list[bool]]]:
    own = set(acts)
    return [
        (act.kind, str(act), [each.when_shown for each in act.within if each.guard in own])
        for act in acts
    ]
