"""The fidelity lint: compares a plan with its prose, sentence by sentence."""

from sayso.lint.fidelity.auditing import audit
from sayso.lint.fidelity.judging import lint_answers
from sayso.lint.fidelity.model import NESTED_LIST, Audit, Finding, Instruction, Scope

__all__ = ["NESTED_LIST", "Audit", "Finding", "Instruction", "Scope", "audit", "lint_answers"]
