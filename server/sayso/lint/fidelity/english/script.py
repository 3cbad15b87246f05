"""A test's instructions, each read in the light of those around it."""

from collections.abc import Iterable, Sequence

from sayso.lint.fidelity.english.details import claims_absence
from sayso.lint.fidelity.english.nesting import Nesting
from sayso.lint.fidelity.english.reading import Reading, read
from sayso.lint.fidelity.model import Instruction, Scope


class Script:
    def __init__(self, instructions: Sequence[Instruction], scope: Scope) -> None:
        self.instructions, self.scope = instructions, scope
        self.readings = [self._read(each, "", ()) for each in instructions]
        self.nesting = Nesting(instructions, self.readings)
        for index, head in enumerate(self.nesting.head):
            if head is not None:
                self.readings[index] = self.reread(index, ())

    def reread(self, index: int, labels: Iterable[str]) -> Reading:
        """`labels` are those of its steps, which tell a bare "Save and exit" from two actions."""
        instruction = self.instructions[index]
        phrases = tuple(sorted({each for each in labels if not each.isalnum()}))
        return self._read(instruction, self._lead(index), phrases)

    def _read(self, instruction: Instruction, lead: str, labels: tuple[str, ...]) -> Reading:
        platform = self.scope.platform or "android"
        return read(instruction.text, instruction.heads_list, platform, lead, labels)

    def _lead(self, index: int) -> str:
        """The verb that a bare name takes from the head of its list, as from "Check these:"."""
        head = self.nesting.head[index]
        clauses = [] if head is None else self.readings[head].clauses[-2:-1]
        for clause in clauses:
            if clause.intent.name == "check" and claims_absence(clause) is False:
                return "check"
        return ""
