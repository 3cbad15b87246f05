"""Runs the seven rules."""

from collections.abc import Mapping, Sequence

from sayso.lint.fidelity.english.script import Script
from sayso.lint.fidelity.matching.acts import acts_of
from sayso.lint.fidelity.matching.by_rules import is_as_by_rules
from sayso.lint.fidelity.matching.comparison import Comparison, compare
from sayso.lint.fidelity.matching.glossary import Glossary
from sayso.lint.fidelity.model import Finding, Instruction, Scope
from sayso.lint.fidelity.rules import (
    changed_step,
    dropped_directive,
    dropped_step,
    invented_step,
    lost_condition,
    missing_ending,
    short_plan,
)
from sayso.plan.nodes import Steps

_SENTENCE_RULES = (dropped_step, changed_step, invented_step, lost_condition, dropped_directive)


def lint_answers(
    instructions: Sequence[Instruction], answers: Mapping[int, Steps], scope: Scope
) -> list[Finding]:
    """Judges the steps given for some instructions. The others are context, and count as covered.

    The steps must have passed the gate.
    """
    script = Script(instructions, scope)
    glossary = Glossary(script)
    comparisons = [
        compare(index, acts_of(steps), glossary)
        for index, steps in sorted(answers.items())
        if steps or not script.nesting.is_off(index)
    ]
    return judge(script, comparisons)


def judge(script: Script, comparisons: Sequence[Comparison]) -> list[Finding]:
    findings = [*short_plan.check(script.instructions, comparisons)]
    for comparison in comparisons:
        if not is_as_by_rules(comparison):
            findings += [found for rule in _SENTENCE_RULES for found in rule.check(comparison)]
    findings += missing_ending.check(script.readings, comparisons)
    return list(dict.fromkeys(findings))
