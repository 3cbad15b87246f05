"""How well one act answers one clause."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from sayso.lint.fidelity.acts import HARMLESS, Act
from sayso.lint.fidelity.clauses import Clause, is_known_verb
from sayso.lint.fidelity.details import claims_absence, finger_ways, states_of
from sayso.lint.fidelity.lexicon import cue, pattern, table
from sayso.lint.fidelity.naming import Origin, Trace
from sayso.lint.fidelity.runs import runs_of
from sayso.lint.fidelity.tokens import Form, Token, outline, stems
from sayso.plan.durations import parse_duration
from sayso.plan.values import KEY_ALIASES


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
            is_unasked = self.act.is_implied and self.act.kind == "check"
            worth = named // 2 if origins and self.is_traced and not is_unasked else 0
            return worth, worth
        if not is_argument_right(self.act, self.clause):
            named = named // 2
        if self.act.kind == "check" and claims_absence(self.clause) is (not self.act.is_gone):
            named = named * 3 // 4
        extra = named // 2 if Origin.CLAUSE in origins else min(1, named)
        return named + (4 if self.clause.needs_a_step else 1), extra


def role_of(act: Act, clause: Clause) -> Role:
    intent = clause.intent
    if act.kind == "check" and act.is_implied:
        return Role.MAIN if intent.name == "wait" or clause.link == "once" else Role.HELPER
    if act.kind == "check" and pattern("confirm~ (?:with|using|via)").match(clause.text):
        return Role.HELPER
    if intent.name == "verbless" and act.kind != "check" and claims_absence(clause):
        return Role.WRONG
    if act.kind in intent.needs or _is_licensed(act, clause):
        return Role.MAIN
    if act.kind in HARMLESS or (act.kind == "erase" and act.is_implied):
        return Role.HELPER
    if act.kind == "tap" and clause.intent.name == "check":
        # "Make sure that it is on" may set the switch before it checks.
        guard = act.within[-1].guard if act.within else None
        may_set = pattern("make~ sure|ensure~|check~ §$").search(clause.text)
        if may_set and guard and guard.shares_target(act) and states_of(guard.selector):
            return Role.HELPER
    return Role.HELPER if act.kind in intent.allows else Role.WRONG


def _is_licensed(act: Act, clause: Clause) -> bool:
    name, verb = clause.intent.name, clause.verb.word if clause.verb else ""
    if name == "check" and not clause.says("predicate"):
        is_a_button = pattern("confirm~(?! §| that)").match(outline(clause.parts[0].core))
        return act.kind == "tap" and bool(is_a_button)
    if name == "device":
        return act.kind == "tap"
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
        return bool(verb) and not is_known_verb(verb) and bool(clause.mentions)
    licence = table("licences").get(act.kind)
    return licence is not None and bool(pattern(licence).search(clause.all_words))


def is_argument_right(act: Act, clause: Clause) -> bool:
    """For the arguments that prose says in words of its own, such as a direction."""
    value = act.value or ""
    match act.kind:
        case "swipe":
            return value in finger_ways(clause) or "{{" in value
        case "sleep":
            said = [token.seconds for token in clause.tokens if token.form is Form.DURATION]
            return not said or act.seconds in (*said, sum(said), None)
        case "key":
            spellings = [value, *(alias for alias, key in KEY_ALIASES.items() if key == value)]
            said_words = set(re.findall(r"[^\W_]+", " ".join(each.word for each in clause.tokens)))
            return any(set(each.split("_")) - {"media"} <= said_words for each in spellings)
        case "permission":
            action, name = value.split(" ", 1)
            revokes = pattern("revoke~|deny~|denies|withdraw~|remove~|away").search(
                clause.all_words
            )
            said_stems = {word for token in clause.tokens for word in stems(token.text)}
            is_named = stems(name.rpartition(".")[2]) & said_stems or name[:3] in said_stems
            return bool(revokes) == (action == "revoke") and bool(is_named)
        case "device":
            return _is_setting_right(value, clause)
    return True


def _is_setting_right(setting: str, clause: Clause) -> bool:
    name, _, value = setting.partition("=")
    text = clause.all_words
    if not value:
        resets = bool(pattern("reset~|restore~|back").search(text))
        return resets == (name == "reset")
    row = table("settings").get(name)
    if row is None or "{{" in value:
        return True
    if not pattern(row["says"]).search(text):
        return False
    if value in ("on", "off"):
        flips = [cue("turn-off").search(text), pattern(row.get("opposite", "$.")).search(text)]
        return value == ("off" if sum(map(bool, flips)) == 1 else "on")
    if name == "screen-timeout":
        return any(token.seconds == parse_duration(value) for token in clause.tokens)
    if name == "font-scale":
        numbers = re.findall(r"\d+(?:\.\d+)?", " ".join(token.text for token in clause.tokens))
        return any(float(value) in (float(number), float(number) / 100) for number in numbers)
    said = pattern("(?:to|into) (?:\\S+ )?(landscape|portrait)").search(text)
    if said:
        return value.startswith(said[1])
    synonym = {"landscape": "sideways", "portrait": "upright", "auto": "auto-rotate"}.get(
        value, value
    )
    return any(runs_of(value.split("-")[0], clause.tokens)) or synonym in text
