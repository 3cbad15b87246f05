"""`short-plan`: the plan is far too short for its prose.

Why: a model that stops early leaves a plan that runs green and tests little.
Example: 13 steps for 85 instructions.
Fix: compile again, or split the test into fragments.
"""

from collections.abc import Iterator, Sequence

from sayso.lint.fidelity.matching.comparison import Comparison
from sayso.lint.fidelity.model import Finding, Instruction
from sayso.wording import counted

CODE = "short-plan"
_FEWEST_INSTRUCTIONS = 6
_LEAST_RATIO = 0.35


def check(
    instructions: Sequence[Instruction], comparisons: Sequence[Comparison]
) -> Iterator[Finding]:
    """An instruction with no comparison was compiled elsewhere, and counts as one node."""
    compared = {each.index for each in comparisons}
    elsewhere = {each.index for each in comparisons if each.reading.is_for_platform is False}
    lines = {
        instruction.line_key
        for index, instruction in enumerate(instructions)
        if not instruction.is_bullet and index not in elsewhere
    }
    nodes = len(instructions) - len(compared)
    acts = (act for each in comparisons for act in each.acts)
    nodes += len({id(act.node) for act in acts if act.kind not in ("screenshot", "list")})
    if len(lines) >= _FEWEST_INSTRUCTIONS and nodes < _LEAST_RATIO * len(lines):
        message = f"the plan has {counted(nodes, 'step')} for {len(lines)} instructions"
        yield Finding(CODE, message, None)
