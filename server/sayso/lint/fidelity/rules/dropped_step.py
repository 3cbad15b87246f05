"""`dropped-step`: an instruction, or one action in it, has no step.

Why: the test would pass without doing what it says.
Example: `Tap "Save" and check that "Saved" appears.` compiled to the tap alone.
Fix: add the step, or make the words a note if they only explain.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from sayso.lint.fidelity.english.clauses import Clause
from sayso.lint.fidelity.english.details import claims_absence, stated, turns_to
from sayso.lint.fidelity.english.lexicon import pattern
from sayso.lint.fidelity.english.tokens import Form, unbracketed
from sayso.lint.fidelity.english.verbs import is_known_verb
from sayso.lint.fidelity.matching.acts import HARMLESS, TAPS, Act
from sayso.lint.fidelity.matching.by_rules import left_out
from sayso.lint.fidelity.matching.comparison import Comparison
from sayso.lint.fidelity.matching.coverage import is_expected_text, unnamed, unnamed_parts
from sayso.lint.fidelity.matching.fitting import Role
from sayso.lint.fidelity.matching.glossary import Origin
from sayso.lint.fidelity.model import Finding
from sayso.wording import counted, quoted

CODE = "dropped-step"
# A flag of the step after it can do these, so `dropped-directive` reports them.
FLAG_OF = {"wipe": "launch", "erase": "type"}
_PLAIN_ACTIONS = (*TAPS, "type", "enter")


def check(comparison: Comparison) -> Iterator[Finding]:
    for message in list(_messages(comparison)) or _steps_of_the_rules(comparison):
        yield comparison.finding(CODE, message)


def _steps_of_the_rules(comparison: Comparison) -> list[str]:
    # A tap scrolls to its target, and a lost guard is a `lost-condition`.
    missing = [act for act in left_out(comparison) if act.kind != "scroll-to" and not act.is_guard]
    return [f"the sentence also asks for {act}" for act in missing[:1]]


def _messages(comparison: Comparison) -> Iterator[str]:
    reading = comparison.reading
    wanted = Counter(reading.sequence)
    if all(act.kind == "screenshot" for act in comparison.acts) and _asks_for_more(comparison):
        yield "the instruction has no step"
        return
    for clause, times in wanted.items():
        done = len({fit.slot for fit in comparison.fits_of(clause, Role.MAIN, Role.WRONG)})
        if not done:
            if _is_missed(comparison, clause):
                yield f"{_describe(comparison, clause)} has no step"
        elif done < times:
            yield f"{_describe(comparison, clause)} runs {counted(done, 'time')}, not {times}"
        else:
            yield from _missing_parts(comparison, clause)


def _asks_for_more(comparison: Comparison) -> bool:
    """Than a screenshot. A prohibition, or a step for another platform, asks for nothing."""
    reading = comparison.reading
    if reading.is_for_platform is None and any(each.link == "until" for each in reading.clauses):
        return True
    return reading.is_for_platform is None and not any(
        clause.link == "prohibition" or clause.intent.name in ("screenshot", "nothing")
        for clause in reading.clauses
    )


def _describe(comparison: Comparison, clause: Clause) -> str:
    return "the nested list" if clause.intent.name == "list" else comparison.words_of(clause)


def _is_missed(comparison: Comparison, clause: Clause) -> bool:
    name, acts = clause.intent.name, comparison.acts
    if not clause.intent.needs or any(act.kind == FLAG_OF.get(name) for act in acts):
        return False
    if name == "screenshot":
        return not any(act.kind == "screenshot" for act in acts)
    if any(fit.clause is clause for fit in comparison.guards.values()) and name != "scroll":
        return False
    if name in ("scroll", "find") or clause.link == "once":
        # A tap or typing waits for its target and scrolls to it.
        reaching = (act for act in acts if act.kind in (*TAPS, "type"))
        if any(
            comparison.fit(act, clause).traces[:1]
            and comparison.fit(act, clause).traces[0].origin is Origin.CLAUSE
            for act in reaching
        ):
            return False
    if name == "tap" and _is_focused_by_typing(comparison, clause):
        return False
    if clause.link == "before":
        # It may only look ahead to the next sentence.
        is_next = any(each.intent.needs & clause.intent.needs for each in comparison.neighbour(1))
        return not (clause.is_claim or is_next)
    if name == "check" and (
        _repeats_a_toggle(comparison, clause) or _is_shown_by_the_next_check(comparison, clause)
    ):
        return False
    return _is_surely_asked(clause) or bool(unnamed(comparison, clause))


def _is_surely_asked(clause: Clause) -> bool:
    """Words with no known verb may only explain, so they need a step only for a name of theirs."""
    if clause.intent.name not in ("vague", "verbless") or clause.is_soft:
        return not clause.is_soft
    is_next_in_line = clause.parts[0].joiners & {"and", "then"}
    has_verb = clause.verb and (clause.mentions or is_known_verb(clause.verb.word))
    return bool(is_next_in_line or has_verb)


def _is_focused_by_typing(comparison: Comparison, clause: Clause) -> bool:
    """`text` taps its field, so it answers both halves of "Tap the field and type …"."""
    return any(act.kind == "type" for act in _next_steps_on_it(comparison, clause))


def _is_shown_by_the_next_check(comparison: Comparison, clause: Clause) -> bool:
    """A check of its text answers both halves of "The badge is visible and reads …"."""
    is_only_presence = (
        len(clause.mentions) == 1 and claims_absence(clause) is False and not stated(clause)
    )
    checks = (act for act in _next_steps_on_it(comparison, clause) if act.kind == "check")
    return is_only_presence and any(not act.is_gone for act in checks)


def _next_steps_on_it(comparison: Comparison, clause: Clause) -> Iterator[Act]:
    """The steps of the following clause whose element this one names."""
    clauses = comparison.reading.clauses
    for following in clauses[clauses.index(clause) + 1 :][:1]:
        for fit in comparison.fits_of(following, Role.MAIN):
            if fit.act.selector and comparison.fit(fit.act, clause).traces[0].tokens:
                yield fit.act


def _repeats_a_toggle(comparison: Comparison, clause: Clause) -> bool:
    checks = (
        fit.act for fit in comparison.fits if fit.act.kind == "check" and turns_to(fit.clause)
    )
    return any(not act.is_implied and comparison.fit(act, clause).is_traced for act in checks)


def _missing_parts(comparison: Comparison, clause: Clause) -> Iterator[str]:
    fits = comparison.fits_of(clause)
    if any(not fit.is_traced or fit.role is Role.WRONG for fit in fits):
        return
    for mention in unnamed(comparison, clause):
        if not is_expected_text(clause, mention):
            yield f"no step names {quoted(str(mention))}"
    if clause.intent.name == "again" and pattern("the same").search(clause.text):
        kinds = {act.kind for act in comparison.acts}
        for earlier in comparison.neighbour(-1):
            is_missed = earlier.intent.name in _PLAIN_ACTIONS and not earlier.intent.needs & kinds
            if is_missed or (earlier.intent.name == "vague" and kinds <= set(HARMLESS)):
                yield "a step of the sentence before is not done again"
    if clause.intent.name == "home":
        yield from _missing_pauses(comparison, clause)
    for words in unnamed_parts(comparison, clause):
        yield f"no step is for “{words}”"
    for fit in comparison.fits_of(clause, Role.MAIN):
        tap = fit.act
        if (
            tap.kind == "tap"
            and turns_to(clause)
            and any(each.guard.shares_target(tap) for each in tap.within)
        ):
            later = comparison.acts[comparison.acts.index(tap) :]
            if not any(act.kind == "check" and act.shares_target(tap) for act in later):
                yield f"nothing checks the switch after {tap}"


def _missing_pauses(comparison: Comparison, clause: Clause) -> Iterator[str]:
    """As in "Leave the app in the background for 5 seconds"."""
    pauses = [
        second.seconds
        for first, second in pairwise(act for act in comparison.acts if act.kind != "screenshot")
        if first.kind == "home" and second.kind == "sleep"
    ]
    for token in unbracketed(clause.tokens):
        if token.form is Form.DURATION and token.seconds not in pauses:
            yield f"no step waits {token.text} in the background"
