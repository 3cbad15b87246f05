"""Decides what kind of clause a segment starts."""

from collections.abc import Sequence

from sayso.lint.fidelity.english.clauses import ASIDE, CONDITION, NOTHING, VERBLESS, Clause
from sayso.lint.fidelity.english.lexicon import cue, intent_named, intent_of, pattern, words
from sayso.lint.fidelity.english.segments import CONDITIONS, DASHES, Segment
from sayso.lint.fidelity.english.tokens import Form, outline
from sayso.lint.fidelity.english.verbs import has_predicate, verb_intent

_TAKES_NO_LIST = ("launch", "wipe", "home", "hide-keyboard", "sleep", "screenshot")
_LEAVES_THE_APP = ("stop", "wipe", "home")
_STARTS_IT = "(?:start~|open~|reopen~|run~|bring~) it"
_GOES_ON_CLAIMING = r"(?:show|display|read|say|list)s? (?!me)\S+"
_GIVES_A_VALUE = r"(?:\S+ ){1,4}(?:is|=) §"
# As "a toast confirms it" or "the red button starts it", which may be a check or a tap.
_IS_ABOUT_THE_STEP = r"(?:the|an?|§) (?:\S+ )*(?!<says>)\w+[^s]s (?:it|that|this)$"


def clause_from(
    segment: Segment, previous: Clause | None, *, is_last: bool, waiting: Sequence[Segment]
) -> Clause | None:
    """None for a segment that belongs to the clause after it.

    `waiting` holds such segments that stand before this one.
    """
    return (
        _by_its_link(segment, previous, is_last)
        or _by_its_verb(segment, previous)
        or _without_a_verb(segment, previous, waiting)
    )


def _by_its_link(segment: Segment, previous: Clause | None, is_last: bool) -> Clause | None:
    link, intent = segment.link, verb_intent(segment)
    before = previous.intent.name if previous else ""
    follows_claim = previous is not None and previous.is_claim
    if link == "while" and before == "check" and is_last:
        return Clause(intent_named("check"), [segment], is_soft=True)
    if link == "until" and before == "long-press":
        return Clause(intent_named("wait"), [segment])
    if link in CONDITIONS:
        return Clause(CONDITION, [segment], link=link)
    if link == "contrast" and previous and follows_claim:
        return Clause(previous.intent, [segment], is_soft=True, link=link)
    if link == "otherwise" and not segment.core:
        return Clause(NOTHING, [segment], link=link)
    if link == "purpose" and intent and intent.name == "check" and has_predicate([segment]):
        return Clause(intent, [segment], segment.core[0], link, is_soft=True)
    restates = segment.link_words == "i.e" and follows_claim
    if link == "explanation" and (restates or cue("expects").match(outline(segment.core))):
        return Clause(intent_named("check"), [segment], None, link, is_soft=True)
    if link in ("explanation", "purpose", "prohibition", "contrast"):
        return Clause(ASIDE, [segment], link=link)
    return None


def _by_its_verb(segment: Segment, previous: Clause | None) -> Clause | None:
    link, text, intent = segment.link, outline(segment.core), verb_intent(segment)
    verb = segment.core[0] if intent else None
    if (passive := cue("passive").search(text)) and not (intent or cue("expects").search(text)):
        return Clause(intent_of(passive[1]), [segment], link=link)
    has_an_id = any(token.in_brackets and token.is_literal for token in segment.tokens)
    if previous and cue("carrying-on").match(text) and not has_an_id:
        return Clause(NOTHING, [segment], link=link)
    if link in ("once", "before"):
        is_gherkin = previous is None and segment.link_words == "when"
        if intent and is_gherkin and intent.name != "check":
            return Clause(intent, [segment], verb)
        if text == "⏱" and not (previous and previous.is_claim):
            return Clause(intent_named("sleep"), [segment], link=link)
        if intent is None or intent.name in ("vague", "check"):
            return Clause(intent_named("check"), [segment], verb, link, is_soft=True)
        return Clause(intent, [segment], verb, link, is_soft=link == "before")
    if (
        previous
        and previous.intent.name in ("check", "wait")
        and pattern(_GOES_ON_CLAIMING).match(text)
    ):
        return Clause(previous.intent, [segment], link=link)
    if previous and previous.intent.name in _LEAVES_THE_APP and pattern(_STARTS_IT).match(text):
        return Clause(intent_named("launch"), [segment], verb, link)
    return Clause(intent, [segment], verb, link) if intent else None


def _without_a_verb(
    segment: Segment, previous: Clause | None, waiting: Sequence[Segment]
) -> Clause | None:
    link, core, text = segment.link, segment.core, outline(segment.core)
    is_scene = cue("scene").match(text)
    if (
        previous
        and previous.intent.name == "type"
        and pattern(_GIVES_A_VALUE).match(text)
        and (":" in segment.joiners or previous.leader)
    ):
        return Clause(previous.intent, [segment], leader=previous.leader or previous)
    # "Neither may show" forbids, where "It may show" only allows.
    forbids = pattern("neither|no|none|nothing").match(outline([*waiting, segment][0].tokens))
    if cue("hedge").search(text) and not forbids:
        return Clause(ASIDE, [segment])
    follows_a_stop = previous and not waiting and segment.joiners & {";", ":", ".", *DASHES}
    if follows_a_stop and pattern(_IS_ABOUT_THE_STEP).match(text):
        return Clause(VERBLESS, [segment], is_soft=True)
    if has_predicate([segment]) and (not is_scene or cue("expects").search(text)):
        return Clause(
            intent_named("check"), [segment], None, link, _only_remarks(segment, previous)
        )
    if is_scene:
        return None
    if previous and not waiting and _lends_its_verb(previous):
        return Clause(previous.intent, [segment], link=link, leader=previous.leader or previous)
    is_word = len(core) > 1 and core[0].form is Form.WORD and not core[0].is_name
    if is_word and core[0].word not in words("function") and not cue("platform").match(text):
        return Clause(intent_named("vague"), [segment], core[0], link)
    return None


def _only_remarks(statement: Segment, previous: Clause | None) -> bool:
    """Whether a statement comments on the step before it, and may need no check."""
    text = outline(statement.core)
    if previous is None or (cue("expects").search(text) and cue("can-be-seen").search(text)):
        return False
    goes_on_claiming = previous.is_claim or previous.intent is NOTHING
    return not goes_on_claiming or bool(statement.joiners & {*DASHES, ";"})


def _lends_its_verb(clause: Clause) -> bool:
    """As "tap" does in `Tap "A" and "B"`."""
    is_action = bool(clause.intent.needs) and not clause.is_claim
    return is_action and clause.intent.name not in _TAKES_NO_LIST
