"""How a test's instructions hang on one another: nested lists, and "Otherwise"."""

from collections.abc import Iterator, Sequence

from sayso.lint.fidelity.english.reading import Reading
from sayso.lint.fidelity.model import Instruction


class Nesting:
    def __init__(self, instructions: Sequence[Instruction], readings: Sequence[Reading]) -> None:
        self.head: list[int | None] = []
        self.nested: dict[int | None, list[int]] = {None: []}
        # For an "Otherwise", the sentence that it goes on from.
        self.continued: dict[int, int] = {}
        self._readings = readings
        open_heads: list[int] = []
        for index, instruction in enumerate(instructions):
            while open_heads and instructions[open_heads[-1]].depth >= instruction.depth:
                open_heads.pop()
            head = open_heads[-1] if open_heads else None
            siblings = self.nested[head]
            if readings[index].is_otherwise and siblings:
                self.continued[index] = siblings[-1]
            siblings.append(index)
            self.head.append(head)
            if instruction.heads_list:
                open_heads.append(index)
                self.nested[index] = []

    def heads(self, index: int) -> Iterator[int]:
        """Innermost first."""
        head = self.head[index]
        while head is not None:
            yield head
            head = self.head[head]

    def governors(self, index: int) -> list[int]:
        """It, and the sentences whose conditions may decide whether it runs, innermost first."""
        found = []
        for each in (index, *self.heads(index)):
            found.append(each)
            while found[-1] in self.continued:
                found.append(self.continued[found[-1]])
        return found

    def is_off(self, index: int) -> bool:
        """Whether a sentence above it settles that it does not run on this platform."""
        return any(
            self._readings[head].is_for_platform is False for head in self.heads(index)
        ) or any(
            each in self.continued and self._readings[self.continued[each]].is_for_platform is True
            for each in (index, *self.heads(index))
        )
