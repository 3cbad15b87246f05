"""Joins a sentence's segments into clauses."""

from collections.abc import Sequence
from itertools import pairwise

from sayso.lint.fidelity.english.classifying import clause_from
from sayso.lint.fidelity.english.clauses import ASIDE, CONDITION, VERBLESS, Clause
from sayso.lint.fidelity.english.lexicon import Intent, cue, intent_named, pattern
from sayso.lint.fidelity.english.segments import ARROWS, DASHES, Segment
from sayso.lint.fidelity.english.tokens import Form, outline, unbracketed
from sayso.lint.fidelity.english.verbs import has_predicate, verb_intent

_SEQUENCE = {"and", "then", *ARROWS}


def clauses_of(segments: Sequence[Segment]) -> list[Clause]:
    """In the order that they are written."""
    clauses: list[Clause] = []
    waiting: list[Segment] = []
    for segment in segments:
        previous = clauses[-1] if clauses else None
        if not segment.link and not segment.core and not _has_brackets(segment):
            continue
        if len(clauses) > 1 and _resumes(clauses[-2], clauses[-1], segment):
            clauses[-2].parts.append(segment)
        elif previous and not waiting and _extends(previous, segment):
            previous.parts.append(segment)
        elif clause := clause_from(
            segment, previous, is_last=segment is segments[-1], waiting=waiting
        ):
            if not clause.is_claim and _stands_alone(waiting, segment):
                clauses.append(Clause(VERBLESS, waiting, is_soft=True))
            else:
                _take(clause, waiting)
            _soften(clauses, clause)
            clauses.append(clause)
            waiting = []
        else:
            waiting.append(segment)
    if any(segment.joiners & ARROWS for segment in waiting):
        clauses += [Clause(intent_named("go"), [segment]) for segment in waiting]
    elif waiting and clauses:
        clauses[-1].parts += waiting
    elif waiting:
        clauses.append(Clause(VERBLESS, waiting))
    for clause in clauses:
        clause.is_soft |= _is_remark(clause, clauses)
    for clause, following in pairwise(clauses):
        # In `After 3 seconds "Done" shows`, the check may do the waiting.
        clause.is_soft |= clause.text == "⏱" and clause.link == "once" and following.is_claim
        if _is_a_lead_in(clause, following):
            clause.is_soft = clause.is_summary = True
            following.is_soft = False
    return clauses


def _resumes(action: Clause, interruption: Clause, segment: Segment) -> bool:
    """As the last part of `Close it if it shows, using "Later"`."""
    is_a_means = not segment.link and pattern("using|with|via").match(outline(segment.core))
    is_aside = interruption.intent in (CONDITION, ASIDE)
    return bool(is_a_means and is_aside and action.intent.needs and not action.is_claim)


def _is_remark(clause: Clause, clauses: Sequence[Clause]) -> bool:
    """A statement beside a real step, as in "The list is long, so scroll down"."""
    others = [each for each in clauses if each is not clause and each.needs_a_step]
    if clause.intent.name != "check" or clause.verb:
        return False
    if not clause.mentions and not cue("can-be-seen").search(clause.text):
        return bool(others) or any(each.intent.needs and each.mentions for each in clauses)
    acts = any(not each.is_claim for each in others)
    return clause is clauses[0] and acts and not cue("expects").search(clause.text)


def _is_a_lead_in(clause: Clause, following: Clause) -> bool:
    """An aim with nothing to look for, as in `Check that it worked and "Saved" shows`."""
    if clause.mentions or clause.says("can-be-seen") or not following.mentions:
        return False
    if not (clause.intent.needs and following.intent.needs):
        return False
    if clause.is_claim:
        return following.is_claim
    return outline(following.parts[0].tokens[:1]) == "so"


def _has_brackets(segment: Segment) -> bool:
    return any(token.in_brackets for token in segment.tokens)


def _stands_alone(waiting: Sequence[Segment], following: Segment) -> bool:
    """Whether words with no known verb are more than the scene of the action after them."""
    is_scene = waiting and cue("scene").match(outline(waiting[0].core))
    return bool(waiting and not is_scene and following.joiners & {"and", "then", ";", "."})


def _take(clause: Clause, waiting: list[Segment]) -> None:
    for segment in reversed(waiting):
        if clause.is_claim and not cue("scene").match(outline(segment.core)):
            clause.parts.insert(0, segment)
        else:
            clause.scene[:0] = segment.tokens


def _soften(before: Sequence[Clause], clause: Clause) -> None:
    """As "Sign in: tap …" and "Confirm by tapping …", which say one thing twice."""
    if clause.link == "by":
        goal = next((each for each in reversed(before) if each.intent.needs), None)
        if goal and goal.is_claim and has_predicate(goal.parts):
            goal.is_soft = goal.is_summary = True
        elif goal:
            goal.intent = ASIDE
    elif before and before[-1].intent.needs and (clause.intent.needs or clause.intent is CONDITION):
        joiners, is_vague = clause.parts[0].joiners, before[-1].intent.name == "vague"
        restates = clause.parts[0].link_words == "i.e"
        if ":" in joiners or restates or (joiners & DASHES and is_vague and not clause.is_soft):
            before[-1].is_soft = before[-1].is_summary = True
            clause.is_soft = False


def _names_something(segment: Segment) -> bool:
    return any(token.is_name or token.form is not Form.WORD for token in segment.core)


def _extends(previous: Clause, segment: Segment) -> bool:
    """Whether the segment is more of the previous clause, whose intent it may then sharpen."""
    if segment.link:
        return _link_extends(previous, segment)
    if not segment.core:
        return True
    text, intent = outline(segment.core), verb_intent(segment)
    if _is_an_afterthought(previous, segment, intent):
        return True
    if previous.intent is ASIDE:
        goes_on = segment.joiners <= {"and"} or not (intent or has_predicate([segment]))
        is_own = intent and (intent.name not in ("vague", "go") or _names_something(segment))
        return goes_on and not is_own and "then" not in segment.joiners and bool(previous.link)
    if intent:
        return _is_a_manner(previous, segment, intent)
    if cue("scene").match(text) and not cue("expects").search(text):
        return not segment.joiners & {"and", "then", ";", "."}
    return (_extends_claim if previous.is_claim else _extends_action)(previous, segment)


def _link_extends(previous: Clause, segment: Segment) -> bool:
    name = previous.intent.name
    if segment.link == "until" and name in ("wait", "scroll", "sleep", "find"):
        if name == "sleep":
            previous.intent = intent_named("wait")
        return True
    if segment.link_words == "with no":
        return not previous.is_claim
    return segment.link == "while" and name in ("wait", "sleep")


def _is_an_afterthought(previous: Clause, segment: Segment, intent: Intent | None) -> bool:
    """As "and store it", "the same way" or "check that it does", which ask for no new step."""
    text = outline(segment.core)
    if pattern("(?:in )?the same way$").match(text):
        (previous.leader or previous).intent = previous.intent = intent_named("again")
        return True
    if previous.is_claim and cue("only-insists").match(text):
        previous.is_soft = False
        return True
    if previous.intent.name == "read":
        names_it = intent is previous.intent or pattern("call~|name~").match(text)
        return bool(names_it and pattern(r"\S+ (?:it|that|this)").match(text))
    lists_choices = "(" in segment.joiners and text.startswith("either")
    adds_a_state = pattern("(?:not |still )?<any-state>$").match(text)
    is_a_bound = pattern(
        r"(?:giving up|stopping|bailing out) after|\S+ <laps> (?:at most|max\w*)"
    ).match(text)
    return bool(is_a_bound or (previous.is_claim and (lists_choices or adds_a_state)))


def _is_a_manner(previous: Clause, segment: Segment, intent: Intent) -> bool:
    """As the end of "Launch the app, clearing its data"."""
    if not (segment.joiners <= {",", *DASHES} and segment.core[0].word.endswith("ing")):
        return False
    is_plain = intent.name == "vague" and not _names_something(segment)
    is_a_detail = intent.name in ("sleep", "read") and previous.is_claim
    is_a_detail |= intent.name == previous.intent.name == "launch"
    return is_plain or is_a_detail or intent.name in ("wipe", "erase", "wait", "type")


def _extends_action(previous: Clause, segment: Segment) -> bool:
    text = outline(segment.core)
    is_another = segment.joiners & _SEQUENCE or _names_something(segment)
    has_a_name = any(_names_something(each) or _has_brackets(each) for each in previous.parts)
    if text == "§" and segment.joiners <= {",", *DASHES} and not has_a_name:
        # `Tap the first result, "Oslo"` names what it has described.
        is_another = not pattern("the|an?").search(outline(previous.parts[0].core))
    return not has_predicate([segment]) and (not is_another or text.startswith(("or ", "⏱")))


def _extends_claim(previous: Clause, segment: Segment) -> bool:
    if has_predicate([segment]):
        has_subject = pattern("that|it|there|you|i|we").match(outline(segment.core))
        is_list = "and" in segment.joiners and not has_subject
        return not has_predicate(previous.parts) and (is_list or not segment.joiners - {","})
    is_complete = cue("complete").match(outline(unbracketed(previous.parts[-1].tokens)))
    return not (is_complete and "and" in segment.joiners and _names_something(segment))
