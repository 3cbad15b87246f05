"""How well one act answers one clause."""

from dataclasses import dataclass
from enum import Enum, auto

from sayso.lint.fidelity.english.clauses import Clause
from sayso.lint.fidelity.english.details import claims_absence
from sayso.lint.fidelity.english.lexicon import pattern, table
from sayso.lint.fidelity.english.segments import ARROWS
from sayso.lint.fidelity.english.tokens import Token, outline
from sayso.lint.fidelity.english.verbs import is_known_verb
from sayso.lint.fidelity.matching.acts import HARMLESS, Act
from sayso.lint.fidelity.matching.arguments import is_argument_right
from sayso.lint.fidelity.matching.glossary import Origin, Trace


class Role(Enum):
    # It does what the clause asks.
    MAIN = auto()
    # It may go with the step that does, as a tap on a field goes with typing.
    HELPER = auto()
    # It is of another kind than the clause asks for.
    WRONG = auto()


@dataclass(slots=True, eq=False)
class Fit:
    act: Act
    clause: Clause
    role: Role
    traces: list[Trace]
    # Its place in the sentence's sequence, where a clause stands once for each time that it runs.
    slot: int = 0

    @property
    def tokens(self) -> set[Token]:
        return {token for trace in self.traces for token in trace.tokens}

    @property
    def is_traced(self) -> bool:
        return all(trace.origin for trace in self.traces)

    @property
    def worth(self) -> tuple[int, int]:
        """To an alignment: as the clause's first step, and as one more."""
        origins = [trace.origin for trace in self.traces]
        named = sum(origins) * 4 // len(origins) if origins else 6
        if self.role is Role.WRONG:
            return (named // 2 + 1 if origins else 1) * self.clause.needs_a_step, 0
        if self.role is Role.HELPER:
            is_unasked = self.act.is_implied and self.act.kind in ("check", "erase")
            worth = named // 2 if origins and self.is_traced and not is_unasked else 0
            return worth, worth
        if self.clause.is_soft and not self.clause.mentions and origins and not any(origins):
            return 0, 0
        if self.clause.is_summary and self.tokens == {self.clause.verb}:
            return 1, 0
        if self.clause.is_summary or not is_argument_right(self.act, self.clause):
            named = named // 2
        if self.act.kind == "check" and claims_absence(self.clause) is (not self.act.is_gone):
            named = named * 3 // 4
        share = 3 if len(self.clause.mentions) > 1 else 2
        extra = named * share // 4 if Origin.CLAUSE in origins else min(1, named)
        return named + (4 if self.clause.needs_a_step else 1), extra


def role_of(act: Act, clause: Clause, traces: list[Trace]) -> Role:
    intent = clause.intent
    if act.kind == "check" and act.is_implied:
        return Role.MAIN if intent.name == "wait" or clause.link == "once" else Role.HELPER
    if act.kind == "check" and pattern("confirm~ (?:with|using|via)").match(clause.text):
        return Role.HELPER
    if _is_for_the_scene(act, clause, traces):
        return Role.HELPER
    if intent.name == "verbless" and act.kind != "check" and claims_absence(clause):
        return Role.WRONG
    if (
        act.kind in intent.needs
        or _is_licensed(act, clause, all(trace.tokens for trace in traces))
        or _fills_in(act, clause, traces)
    ):
        return Role.MAIN
    if act.kind in HARMLESS or (act.kind == "erase" and act.is_implied):
        return Role.HELPER
    if act.kind == "tap" and clause.intent.name == "check":
        if is_on_a_path(traces[0].tokens, clause):
            return Role.HELPER
        # "Make sure that it is on" may set the switch before it checks.
        guard = act.within[-1].guard if act.within else None
        may_set = pattern("<ensuring>|check~ §$").search(clause.text)
        if may_set and guard and guard.shares_target(act) and guard.states:
            return Role.HELPER
    return Role.HELPER if act.kind in intent.allows else Role.WRONG


def _is_for_the_scene(act: Act, clause: Clause, traces: list[Trace]) -> bool:
    """For `In the "File" menu, tap "Save"`, a plan may check for the menu or open it."""
    tokens = [token for trace in traces for token in trace.tokens]
    if (
        not tokens
        or not set(tokens) <= set(clause.scene)
        or not all(each.tokens for each in traces)
    ):
        return False
    has_more = any(each.tokens[0] not in clause.scene for each in clause.mentions)
    opens = any(each.is_among(tokens) and each.is_a("<container>") for each in clause.mentions)
    return has_more and (
        act.kind == "check" or (act.kind == "tap" and opens and not clause.is_claim)
    )


def is_on_a_path(tokens: list[Token], clause: Clause) -> bool:
    """As "Settings" and "About" are in "Settings > About"."""
    arrows = [at for at, token in enumerate(clause.tokens) if token.text in ARROWS]
    return any(each in tokens for at in arrows for each in clause.tokens[at - 1 : at + 2])


def _fills_in(act: Act, clause: Clause, traces: list[Trace]) -> bool:
    """A clause that gives both a field and a value asks for typing, whatever its verb."""
    is_plainly_other = (
        clause.is_claim
        or not clause.intent.needs
        or pattern("tap~|click~|press~|hit~|long\\S*|double\\S*").match(
            outline(clause.parts[0].core)
        )
    )
    gives_both = len(traces) > 1 and all(trace.origin is Origin.CLAUSE for trace in traces)
    return act.kind == "type" and gives_both and not is_plainly_other


def _is_licensed(act: Act, clause: Clause, is_traced: bool) -> bool:
    name, verb = clause.intent.name, clause.verb.word if clause.verb else ""
    if name == "check" and not clause.says("predicate"):
        is_a_button = pattern("confirm~(?! §| that)").match(outline(clause.parts[0].core))
        return act.kind == "tap" and bool(is_a_button)
    if name == "type":
        return act.kind == "tap" and verb == "say" and len(clause.mentions) == 1
    if name == "device":
        return act.kind == "tap" and is_traced
    if name == "go":
        return act.kind == "back" and bool(pattern("back|return~").search(clause.text))
    if name == "stop":
        return (
            act.kind == "home"
            and not pattern(table("licences")["stop"]).search(clause.text)
            and verb == "exit"
        )
    if name not in ("vague", "verbless"):
        return False
    if act.kind == "check":
        # An unknown verb may be one of checking, as in "Satisfy yourself that …".
        is_claim = pattern("that|whether|<predicate>").search(clause.text)
        return bool(verb and clause.mentions and is_claim) and not is_known_verb(verb)
    licence = table("licences").get(act.kind)
    return licence is not None and bool(pattern(licence).search(clause.all_words))
