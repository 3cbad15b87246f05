"""`missing-ending`: the plan names nothing that the last two naming instructions name.

Why: the checks that matter most stand at the end, and a cut-off answer loses them.
Example: a plan that stops at the cart, for a test that ends on "Order placed".
Fix: compile again, through to the last sentence.
"""

from collections.abc import Iterator, Sequence

from sayso.lint.fidelity.english.reading import Reading
from sayso.lint.fidelity.matching.by_rules import is_as_by_rules
from sayso.lint.fidelity.matching.comparison import Comparison
from sayso.lint.fidelity.matching.naming import names_of, tokens_for
from sayso.lint.fidelity.model import Finding
from sayso.wording import quoted

CODE = "missing-ending"
# "Press Back" and "Grant Camera access" may compile to steps that name nothing.
_KEYS = ("back", "key", "permission", "erase")


def check(readings: Sequence[Reading], comparisons: Sequence[Comparison]) -> Iterator[Finding]:
    """An instruction with no comparison was compiled elsewhere, and counts as covered."""
    last = [index for index, reading in enumerate(readings) if _names_in(reading)][-2:]
    endings = [each for each in comparisons if each.index in last]
    if len({each.index for each in endings}) < 2 or any(
        each.used or is_as_by_rules(each) for each in endings
    ):
        return
    names = {name for each in comparisons for act in each.acts for name in names_of(act)}
    if not any(tokens_for(name, readings[index].tokens) for index in last for name in names):
        named = " or ".join(quoted(_names_in(readings[index])[0]) for index in last)
        yield Finding(CODE, f"the plan stops before the test does: no step names {named}", last[0])


def _names_in(reading: Reading) -> list[str]:
    return [
        str(mention)
        for clause in reading.clauses
        if clause.intent.needs & {"tap", "check", "type"}
        and clause.intent.name not in _KEYS
        and not clause.is_soft
        for mention in clause.mentions
        if not mention.place
    ]
