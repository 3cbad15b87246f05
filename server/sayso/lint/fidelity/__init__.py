"""The fidelity lint: compares a plan with its prose, sentence by sentence.

`english` reads each sentence as clauses, `matching` ties each step to a clause, and `rules` reports
what is left over on either side. `judging` runs them on a model's answers, and `auditing` on a
whole plan. The words that it knows are in grammars/fidelity.toml.
"""

from sayso.lint.fidelity.auditing import audit
from sayso.lint.fidelity.judging import lint_answers
from sayso.lint.fidelity.model import NESTED_LIST, Audit, Finding, Instruction, Scope

__all__ = ["NESTED_LIST", "Audit", "Finding", "Instruction", "Scope", "audit", "lint_answers"]
