"""Whether a check checks what its clause claims: presence, state and text."""

from collections.abc import Iterator

from sayso.lint.fidelity.english.details import (
    claims_absence,
    opposite,
    stated,
    turns_to,
)
from sayso.lint.fidelity.english.lexicon import cue, pattern
from sayso.lint.fidelity.matching.acts import Act
from sayso.lint.fidelity.matching.comparison import Comparison, is_own_guard
from sayso.lint.fidelity.matching.fitting import Fit, Role
from sayso.lint.fidelity.matching.naming import names_of


def wrong_claim(comparison: Comparison, fit: Fit) -> Iterator[str]:
    act, claimed = fit.act, stated(fit.clause)
    is_absent = claims_absence(fit.clause, fit.tokens)
    if act.is_gone and act.states and claimed and not is_absent:
        yield "would also hold if the element were missing"
    if is_absent is not None and is_absent != act.is_gone:
        yield f"checks that it {'is gone' if act.is_gone else 'shows'}"
    yield from _wrong_states(comparison, fit, claimed)
    yield from _wrong_text(fit)


def _wrong_states(comparison: Comparison, fit: Fit, claimed: list[list[str]]) -> Iterator[str]:
    act, clause = fit.act, fit.clause
    siblings = [each.act for each in comparison.fits_of(clause) if each.act.shares_target(act)]
    checked = {state for each in siblings for state in each.states}
    if _is_subject(comparison, fit):
        yield from (
            f"does not check for --{each[0]}" for each in claimed if checked.isdisjoint(each)
        )
    for state in act.states - {flag for flags in claimed for flag in flags}:
        is_current = state == "selected" and pattern(r"on the \S+ tab").search(clause.text)
        if act.is_gone or not (state == "enabled" or is_current):
            yield f"has --{state}"


def _wrong_text(fit: Fit) -> Iterator[str]:
    act, clause, text = fit.act, fit.clause, fit.clause.text
    if act.value == "" and not clause.says("empty") and not clause.says("not"):
        yield "checks that it is empty"
    if act.value is not None:
        return
    is_empty = pattern("(?:is|are|be|it's|now|still|again|back to|been) <empty>").search(text)
    is_label = any(cue("empty").match(token.word) for token in fit.tokens)
    is_list = pattern("list|cart|basket|inbox|bag").search(text)
    has_no_text = is_list and not pattern("field|box").search(text)
    if is_empty and not (clause.says("not") or is_label or has_no_text):
        yield "does not check that it is empty"
    is_compared = pattern(r"(?:match~|equal~|same as) (?:\S+ ){0,4}<remembered>").search(text)
    if is_compared and not any("{{" in name.text for name in names_of(act)):
        yield "compares it with nothing"


def _flipped(comparison: Comparison, check: Act) -> str | None:
    """The state that a tap guarded by the opposite state leaves its element in."""
    for guard in comparison.acts:
        if (
            is_own_guard(guard)
            and guard.shares_target(check)
            and guard.body[0].within[-1].when_shown
        ):
            return next((opposite(each) for each in guard.states if "enabled" not in each), None)
    return None


def wrong_end_state(comparison: Comparison, fit: Fit) -> Iterator[str]:
    """For the check that follows the tap on a switch."""
    act, wanted = fit.act, turns_to(fit.clause) or _flipped(comparison, fit.act)
    later = comparison.acts[comparison.acts.index(act) :]
    is_before_the_tap = any(each.kind == "tap" and each.shares_target(act) for each in later)
    if wanted is None or (is_before_the_tap and not act.states and not act.is_gone):
        return
    as_selected = wanted.replace("checked", "selected")
    if act.is_gone or not act.states & {wanted, as_selected}:
        yield f"does not check for --{wanted}"
    if act.has("contains"):
        yield "accepts a part of the label"


def _is_subject(comparison: Comparison, fit: Fit) -> bool:
    """Whether a state in the clause is said of this step's element."""
    checks = comparison.fits_of(fit.clause, Role.MAIN)
    return (
        len(checks) == 1
        or not pattern("with|while|whose").search(fit.clause.text)
        or not any(each.act.states for each in checks)
    )
