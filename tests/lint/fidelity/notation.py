"""Sentences and steps in the benchmark's notation, put before both entries of the lint."""

from sayso.lint.fidelity import audit, lint_answers
from tests.bench.mutations_cases import SCOPE, parse_case, whole_plan


def in_answers(text):
    case = parse_case(text)
    return lint_answers(case.instructions, case.answers, SCOPE)


def in_plan(text):
    case = parse_case(text)
    return audit(case.instructions, whole_plan(case.instructions, case.answers), SCOPE).findings


def codes(sentence, steps):
    """What both entries find in one sentence's steps."""
    text = f"{sentence}\n= {steps}"
    found = {each.code for each in in_answers(text)}
    assert found == {each.code for each in in_plan(text)}
    return found
