"""A clause: one thing that a sentence asks to do or to check, or says beside that."""

from dataclasses import dataclass, field
from functools import cached_property

from sayso.lint.fidelity.english.lexicon import Intent, cue
from sayso.lint.fidelity.english.mentions import Mention, mentions_in
from sayso.lint.fidelity.english.segments import Segment
from sayso.lint.fidelity.english.tokens import Form, Token, outline, unbracketed

ASIDE = Intent("aside", "", frozenset(), frozenset())
CONDITION = Intent("condition", "", frozenset(), frozenset())
# What "if" or "otherwise" leads to when it is no step: "carry on", "fail the test".
NOTHING = Intent("nothing", "", frozenset(), frozenset())
# A name alone, as in a table's cell.
VERBLESS = Intent("verbless", "", frozenset({"check", "tap", "type"}), frozenset({"erase"}))

_CLAIMS = ("check", "wait", "condition")


@dataclass(eq=False)
class Clause:
    intent: Intent
    # The pieces of a list, as in `"A", "B" and "C" are shown`, or else just one.
    parts: list[Segment]
    verb: Token | None = None
    link: str = ""
    # It needs a step only for a name that no other step of the sentence has.
    is_soft: bool = False
    # It says what the clauses after it come to, so its place among them is open.
    is_summary: bool = False
    # The clause whose verb it shares, as the second of `tap "A" and "B"` does.
    leader: "Clause | None" = None
    # Words before the verb that say where: "On the cart screen, …".
    scene: list[Token] = field(default_factory=list)

    @cached_property
    def tokens(self) -> list[Token]:
        return [*self.scene, *(token for part in self.parts for token in part.tokens)]

    @cached_property
    def text(self) -> str:
        """For patterns: no brackets, and a sign for each name."""
        return outline(unbracketed(token for part in self.parts for token in part.tokens))

    @cached_property
    def all_words(self) -> str:
        """For patterns: with its brackets, its bare names and the verb that it shares."""
        verb = [self.leader.verb] if self.leader and self.leader.verb else []
        tokens = (token for token in (*verb, *self.tokens) if token.form is not Form.MARK)
        return outline(tokens, hide_names=False)

    @cached_property
    def mentions(self) -> list[Mention]:
        return mentions_in(self.tokens, self.verb)

    @property
    def is_claim(self) -> bool:
        return self.intent.name in _CLAIMS

    @property
    def needs_a_step(self) -> bool:
        return bool(self.intent.needs) and not self.is_soft

    def says(self, name: str) -> bool:
        return bool(cue(name).search(self.text))
