"""What a clause says beyond its verb and its names: a negation, a state, a count, a limit."""

import re
from collections.abc import Collection, Sequence

from sayso.lint.fidelity.english.clauses import Clause
from sayso.lint.fidelity.english.lexicon import cue, intents, pattern, table
from sayso.lint.fidelity.english.tokens import (
    Form,
    Token,
    is_multiplier,
    number_of,
    outline,
    unbracketed,
)

_BEFORE_AN_ORDINAL = ("the", "very", "its", "tap", "click", "select")
_LONGEST_NAME = 4
_MULTIPLES = {"twice": 2, "thrice": 3}


def opposite(state: str) -> str:
    return state.removeprefix("not-") if state.startswith("not-") else f"not-{state}"


def stated(clause: Clause) -> list[list[str]]:
    """For each state that it claims, the flags that would check it."""
    found = []
    for flags, says in table("states").items():
        if match := pattern(says).search(clause.text):
            is_denied = _is_denied(clause.text[: match.end()])
            is_adjective = pattern("the$").search(clause.text[: match.start()].strip())
            if not is_adjective or pattern("§|(?:one|tab|option)$").match(
                clause.text[match.end() :].strip()
            ):
                found.append([opposite(flag) if is_denied else flag for flag in flags.split()])
    return found


def claims_absence(clause: Clause, subject: Collection[Token] = ()) -> bool | None:
    """None where the words could mean either. `subject` is the words for the element."""
    text, is_denied = clause.text, _is_denied(clause.text)
    if stated(clause) and not clause.says("absent"):
        return False
    if clause.says("empty") and pattern("field|box|input").search(text):
        return None
    if successor := next((each for each in clause.tokens if each.word == "replaced"), None):
        return any(each.start < successor.start for each in subject) if subject else None
    if any(each.in_brackets for each in subject) and cue("absent").search(
        outline(each for each in clause.tokens if each.in_brackets)
    ):
        return None
    if is_denied and _is_only_the_holder(clause, subject):
        return None
    is_absent = is_denied != clause.says("absent")
    if clause.intent.name == "wait" and any(part.link == "while" for part in clause.parts):
        return not is_absent
    if not is_absent and not is_denied and _may_end(clause, subject):
        is_busy = cue("busy").search(
            " ".join(word for each in subject for word in re.split(r"[\W_]+", each.word))
        )
        return True if is_busy and pattern("to \\w+$|wait~ out").search(text) else None
    is_a_bare_name = (
        clause.intent.name == "verbless"
        and len(text.split()) <= _LONGEST_NAME
        and not clause.says("pronoun")
    )
    return None if is_a_bare_name and not is_absent else is_absent


def _is_only_the_holder(clause: Clause, subject: Collection[Token]) -> bool:
    """As the list in `the "Cart" list does not contain "Milk"`."""
    end = max((token.end for token in subject), default=None)
    rest = outline(each for each in clause.tokens if end is not None and each.start >= end)
    return bool(pattern("<not> (?:longer )?(?:contain|include|list|show|have)s? §").search(rest))


def _may_end(clause: Clause, subject: Collection[Token]) -> bool:
    """As in "the upload finishes". What is named after such a word is not what ends."""
    start = min((token.start for token in subject), default=0)
    said_of_it = outline(each for each in unbracketed(clause.tokens) if each.start >= start)
    return bool(cue("ends").search(said_of_it) or pattern("wait~ out").search(clause.text))


def _is_denied(text: str) -> bool:
    return bool(cue("not").search(cue("limit").sub("", text)))


def turns_to(clause: Clause) -> str | None:
    """For "turn on" and its like, the state that the switch must end in."""
    text = outline((clause.leader or clause).parts[0].core, hide_names=False)
    is_toggle = any(each.name == "toggle" and pattern(each.says).match(text) for each in intents())
    if not is_toggle or clause.intent.name not in ("toggle", "device"):
        return None
    own_way = pattern("(?:on|off)$").search(clause.text)
    return "not-checked" if cue("turn-off").search(own_way[0] if own_way else text) else "checked"


def limits(tokens: Sequence[Token]) -> list[Token]:
    """The durations that bound a wait, as against those that only explain."""
    return [
        token
        for at, token in enumerate(tokens)
        if token.form is Form.DURATION
        and cue("limit").search(outline(tokens[max(0, at - 6) : at + 4]))
    ]


def laps(tokens: Sequence[Token]) -> int | None:
    """ "3 times", "twice"."""
    for at, token in enumerate(tokens):
        number = number_of(token)
        if token.form is Form.WORD and not token.is_name and token.word in _MULTIPLES:
            return _MULTIPLES[token.word]
        if number and not token.is_name:
            follows = outline(tokens[at + 1 : at + 3])
            if pattern("(?:more )?<laps>").match(follows) or is_multiplier(token):
                return number
    return None


def loop_bound(tokens: Sequence[Token]) -> int | None:
    bounds = (
        number_of(token)
        for at, token in enumerate(tokens)
        if pattern("(?:<limit>|cap|capped|give~ up after|stop~ after)(?: of| at| it at)?$").search(
            outline(tokens[max(0, at - 5) : at])
        )
    )
    return laps(tokens) or next((bound for bound in bounds if bound), None)


def position(clause: Clause, used: Collection[Token]) -> int | None:
    """The index that "the second" asks for."""
    tokens = [each for each in clause.tokens if not each.in_brackets or _is_one(each, clause)]
    tokens = [each for each in tokens if each.form is not Form.MARK]
    for at, token in enumerate(tokens[1:], start=1):
        is_free = token.form is Form.WORD and not token.is_name and token not in used
        follows = outline(tokens[at + 1 : at + 3])
        if (
            is_free
            and token.word in table("ordinals")
            and (token.in_brackets or tokens[at - 1].word in _BEFORE_AN_ORDINAL)
            and not pattern("time|name|step|launch|run|thing|§ <screen>|<screen>").match(follows)
        ):
            index: int = table("ordinals")[token.word]
            return (
                -2 if pattern("(?:to|from) (?:the )?(?:last|end|bottom)?").match(follows) else index
            )
    return None


def _is_one(token: Token, clause: Clause) -> bool:
    """Whether "one" follows it, as in "(the first one)"."""
    after = clause.tokens.index(token) + 1
    return outline(clause.tokens[after : after + 1]) == "one"


def finger_ways(clause: Clause) -> set[str]:
    """The directions of `swipe` that the clause could mean."""
    text = clause.all_words
    ways = {"up": "down", "down": "up", "left": "right", "right": "left"}
    found = (
        pattern(r"from (?:the )?\S+ to (?:the )?(left|right|top|bottom)").search(text)
        or pattern(r"(?:left|right)[ -]to[ -](left|right)").search(text)
        or pattern(r"(?<!back )(up|down|left|right)(?:wards?)?").search(text)
        or pattern(r"(up|down|top|bottom)").search(text)
    )
    is_scroll = pattern("scroll~|page~").search(text) and not pattern("finger").search(text)
    if not found:
        is_upright = is_scroll and pattern("list|page").search(text)
        return {"down"} if "refresh" in text else {"up", "down"} if is_upright else set(ways)
    way = {"top": "up", "bottom": "down"}.get(found[1], found[1])
    return {ways[way] if is_scroll else way}
