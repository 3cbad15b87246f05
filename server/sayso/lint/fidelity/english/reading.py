"""One instruction, read: what it asks for, in which order, and under which conditions."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from sayso.lint.fidelity.english.clauses import Clause
from sayso.lint.fidelity.english.details import laps, stated
from sayso.lint.fidelity.english.grouping import clauses_of
from sayso.lint.fidelity.english.lexicon import Intent, intent_named, intent_of, pattern, words
from sayso.lint.fidelity.english.platforms import on_platform
from sayso.lint.fidelity.english.segments import Segment, segments_of
from sayso.lint.fidelity.english.tokens import Form, Token, outline, tokenize
from sayso.lint.fidelity.matching.runs import runs_of

LIST = Intent("list", "", frozenset({"list"}), frozenset())
MAX_LAPS = 100
_ONLY_REPEATS = (
    r"(?:(?:repeat~|do~) ?(?:all of )?(?:this|that|it|so|both|these|the following)?"
    r"(?: steps| sequence)? ?)?(?:\S+ times|twice|thrice)?(?: over| in a row| in total)?$"
)


@dataclass(slots=True, eq=False)
class Condition:
    clause: Clause
    # The clauses that it governs for certain, and those that it could be read to.
    body: list[Clause]
    perhaps: list[Clause] = field(default_factory=list)
    otherwise: list[Clause] = field(default_factory=list)
    # "Scroll until" and "When X appears" can do without a guard.
    is_required: bool = True

    @property
    def is_loop(self) -> bool:
        return self.clause.link not in ("if", "unless", "once")


@dataclass(slots=True)
class Reading:
    tokens: list[Token]
    clauses: list[Clause]
    # What steps are aligned to: in running order, and as often as each is to run.
    sequence: list[Clause]
    conditions: list[Condition]
    is_otherwise: bool
    # Whether it is for this platform, if it names one.
    is_for_platform: bool | None


@lru_cache(maxsize=4096)
def read(text: str, heads_list: bool, platform: str, lead: str, labels: tuple[str, ...]) -> Reading:
    """`lead` is the intent of a name with no verb. Readings are shared, so nothing changes one."""
    tokens = tokenize(text)
    for label in labels:
        _mark_as_name(tokens, label)
    everywhere = segments_of(tokens)
    segments, is_for_platform = on_platform(everywhere, platform)
    clauses = clauses_of(segments)
    for clause in clauses:
        if lead and clause.intent.name == "verbless":
            clause.intent = intent_named(lead)
    if heads_list:
        for clause in clauses:
            is_summary = clause.intent.name in ("vague", "verbless", "again", "check", "go", "type")
            clause.is_soft |= is_summary
        clauses.append(Clause(LIST, [Segment()]))
    conditions = _conditions(clauses)
    is_otherwise = bool(everywhere) and everywhere[0].link == "otherwise"
    sequence = _sequence(
        _goal_last(clauses, conditions), has_loop=any(map(_has_an_end, conditions))
    )
    return Reading(tokens, clauses, sequence, conditions, is_otherwise, is_for_platform)


def _goal_last(clauses: Sequence[Clause], conditions: Sequence[Condition]) -> Sequence[Clause]:
    """In "Make sure it is on; tap it if not", the check can only hold after the tap."""
    if not conditions or not (clauses[0].says("ensuring") and stated(clauses[0])):
        return clauses
    goal, *rest = clauses
    if not any(each.intent.needs == {"tap"} for each in conditions[0].body):
        return clauses
    goal.is_soft = goal.is_summary = True
    return [*rest, goal]


def _has_an_end(condition: Condition) -> bool:
    """If so, a count in the sentence is the loop's bound."""
    return any(part.link in ("until", "while") for part in condition.clause.parts)


def _mark_as_name(tokens: Sequence[Token], label: str) -> None:
    for run in runs_of(label, tokens):
        if run[0] is tokens[0] or run[0].in_brackets or len(run) == 1:
            continue
        starts_clause = tokens[tokens.index(run[0]) - 1].word in ("and", "then", ",", ";", ":", "i")
        has_verb = run[0].word in words("verbs") or intent_of(outline(run)).name != "vague"
        if run[0].is_name or not (starts_clause and has_verb):
            for token in run:
                token.is_name = True
                token.form = Form.WORD if token.form in (Form.MARK, Form.DURATION) else token.form


def _conditions(clauses: Sequence[Clause]) -> list[Condition]:
    conditions = []
    for at, clause in enumerate(clauses):
        before = [each for each in clauses[:at] if each.intent.needs]
        after = clauses[at + 1 :]
        if clause.intent.name == "condition":
            leads = (at and clauses[at - 1].intent.name == "nothing") or _leads(
                clause, before, after
            )
            conditions.append(
                _leading(clause, after) if leads else _trailing(clause, before, after)
            )
        elif clause.intent.name in ("scroll", "find"):
            conditions.append(Condition(clause, [clause], is_required=False))
        elif clause.link == "once" and clause.parts[0].link_words == "when":
            conditions.append(Condition(clause, [], [*before, *after], is_required=False))
    return conditions


def _leads(clause: Clause, before: Sequence[Clause], after: Sequence[Clause]) -> bool:
    following = next((each for each in after if each.intent.name != "aside"), None)
    if not before or (following and following.intent is LIST):
        return True
    if following is None or following.link == "otherwise":
        return False
    joiners = clause.parts[0].joiners
    if "only" in clause.parts[0].link_words or not joiners:
        return False
    return bool(joiners & {";", ".", "and", "then"}) or not (
        following.parts[0].joiners & {"and", "then", ";"}
    )


def _leading(clause: Clause, after: Sequence[Clause]) -> Condition:
    condition = Condition(clause, [])
    target = condition.body
    for each in after:
        joiners = each.parts[0].joiners
        is_doubtful = joiners & {"then", ";", "."} or each.intent.name == "condition"
        if each.link == "otherwise":
            target = condition.otherwise
        elif is_doubtful and any(done.intent.needs for done in target):
            target = condition.perhaps
        target.append(each)
    return condition


def _trailing(clause: Clause, before: Sequence[Clause], after: Sequence[Clause]) -> Condition:
    start = next((at for at, each in enumerate(after) if each.link == "otherwise"), len(after))
    body = [each for each in before if not _only_repeats(each)]
    return Condition(clause, body[-1:], body[:-1], list(after[start:]))


def _only_repeats(clause: Clause) -> bool:
    return clause.intent is not LIST and bool(
        pattern(_ONLY_REPEATS).match(outline(clause.parts[0].core))
    )


def _sequence(clauses: Sequence[Clause], *, has_loop: bool) -> list[Clause]:
    sequence: list[Clause] = []
    times_the_rest, rest = 1, 0
    for clause in _in_running_order(clauses):
        is_counted = not has_loop and not clause.is_claim
        times = min(MAX_LAPS, laps(clause.tokens) or 1) if is_counted else 1
        if len(clauses) > 1 and clause.intent.needs and _only_repeats(clause):
            clause.is_soft = True
            if not sequence:
                times_the_rest, rest = times, len(sequence)
            elif not has_loop:
                sequence *= times + (clause.text.startswith("repeat") and times == 1)
        elif clause.intent.name != "condition":
            sequence += [clause] * (1 if clause.intent.name == "double-tap" else times)
    return sequence[:rest] + sequence[rest:] * times_the_rest


def _in_running_order(clauses: Sequence[Clause]) -> list[Clause]:
    """ "Tap A after B shows" and "Before tapping A, do B" both start with B."""
    ordered = list(clauses)
    for at, clause in enumerate(clauses):
        starts = at == 0 or bool(clause.parts[0].joiners & {"and", "then", ";", "."})
        is_last = at == len(clauses) - 1
        if clause.link == "once" and at and (is_last or not clause.parts[0].joiners) and not starts:
            ordered[at - 1 : at + 1] = [clause, ordered[at - 1]]
        elif clause.link == "before" and starts and not is_last:
            ordered[at : at + 2] = [ordered[at + 1], clause]
    return ordered
