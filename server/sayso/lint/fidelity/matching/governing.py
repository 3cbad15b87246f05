"""Whether a sentence's guards and loops govern the steps that its conditions do."""

from collections.abc import Iterator

from sayso.lint.fidelity.english.details import (
    claims_absence,
    opposite,
    stated,
    turns_to,
)
from sayso.lint.fidelity.english.lexicon import cue, pattern
from sayso.lint.fidelity.english.reading import Condition
from sayso.lint.fidelity.matching.acts import HARMLESS, TAPS, Act
from sayso.lint.fidelity.matching.comparison import Comparison, is_own_guard
from sayso.lint.fidelity.matching.fitting import Role
from sayso.plan.nodes import When


def wrong_guards(comparison: Comparison) -> Iterator[str]:
    for condition, fit in comparison.guards.items():
        yield from _misgoverned(comparison, condition, fit.act)
    for guard in comparison.strays:
        if guard.is_guard and (problem := _unasked_guard(comparison, guard)):
            yield f"{guard} {problem}"
    for act, guard in comparison.captured[:1]:
        yield f"{act} runs only under {guard}, which belongs to another sentence"


def _misgoverned(comparison: Comparison, condition: Condition, guard: Act) -> Iterator[str]:
    words = comparison.words_of(condition.clause)
    when_shown = _runs_when_shown(condition, guard)
    if wanted := _state_to_reach(comparison, guard):
        if not _taps_to_reach(wanted, guard):
            yield f"{guard} taps the switch when it is already as asked"
        return
    says_state = stated(condition.clause) or pattern(
        "(?:it is|it was|it's) (?:\\S+ )?(?:on|off)$"
    ).match(condition.clause.text)
    if says_state and condition.is_required and not guard.states:
        yield f"{guard} does not ask for the state in {words}"
        return
    for fit in comparison.fits:
        side = next((each.when_shown for each in fit.act.within if each.guard is guard), None)
        is_the_choice = fit.act.node is guard.node or (
            fit.clause is condition.clause and fit.clause.is_claim
        )
        if (
            side is None
            or is_the_choice
            or fit.role is Role.HELPER
            or fit.clause in condition.perhaps
        ):
            continue
        if fit.clause not in (*condition.body, *condition.otherwise):
            yield f"{fit.act} runs only under {guard}, and the sentence always asks for it"
        elif when_shown is not None and (side == when_shown) != (fit.clause in condition.body):
            yield f"{fit.act} runs in the opposite case to {words}"


def _state_to_reach(comparison: Comparison, guard: Act) -> str | None:
    """For a guard on the state of the switch that it taps, the state that the sentence wants."""
    if not (guard.states & {"checked", "not-checked"} and is_own_guard(guard)):
        return None
    clauses = [fit.clause for fit in comparison.fits if fit.act in guard.body]
    ensured = [
        flags[0]
        for clause in comparison.reading.clauses
        if clause.says("ensuring")
        for flags in stated(clause)
        if flags[0].endswith("checked")
    ]
    return next(filter(None, (*map(turns_to, clauses), *ensured)), None)


def _taps_to_reach(wanted: str, guard: Act) -> bool:
    tap = next(act for act in guard.body if act.kind in TAPS)
    taps_when = guard.states if tap.within[-1].when_shown else set(map(opposite, guard.states))
    return bool(taps_when & {opposite(wanted), opposite(wanted).replace("checked", "selected")})


def _runs_when_shown(condition: Condition, guard: Act) -> bool | None:
    """Whether the body should run when the guard's selector shows."""
    clause, states = condition.clause, guard.states
    is_absent = claims_absence(clause)
    for flags in stated(clause):
        if states & {opposite(flag) for flag in flags}:
            is_absent = True
    is_inverted = clause.link in ("unless", "until") or (
        condition.is_loop and clause.link != "while"
    )
    return None if is_absent is None else is_absent == is_inverted


def _unasked_guard(comparison: Comparison, guard: Act) -> str | None:
    body = [fit for fit in comparison.fits if fit.act in guard.body and fit.role is not Role.HELPER]
    if (wanted := _state_to_reach(comparison, guard)) and not _taps_to_reach(wanted, guard):
        return "taps the switch when it is already as asked"
    if not body:
        holds_more = any(act.kind not in HARMLESS for act in guard.body)
        toggles = [each for each in comparison.acts if is_own_guard(each) and each.states]
        is_end_check = any(act.shares_target(each) for act in guard.body for each in toggles)
        return "makes a check optional" if is_end_check and not holds_more else None
    clause, states = body[0].clause, guard.states
    cannot_be_skipped = isinstance(guard.node, When) and guard.node.otherwise is None
    if cannot_be_skipped and clause.is_claim and comparison.fit(guard, clause).is_traced:
        return None
    if guard.kind == "loop":
        loops = cue("looping").search(clause.all_words) or clause.intent.name in ("scroll", "find")
        return (
            None
            if loops and comparison.fit(guard, clause).is_traced
            else "repeats what the sentence asks for once"
        )
    if is_own_guard(guard) and len(body) == 1:
        wanted = turns_to(clause)
        if wanted and states:
            return (
                None
                if _taps_to_reach(wanted, guard)
                else "taps the switch when it is already as asked"
            )
        if wanted:
            return "does not ask whether the switch is on"
        in_loop = any(each.guard.kind == "loop" for each in guard.within)
        if in_loop or states & {"not-checked", "not-selected"} or guard.within:
            return None
    if cue("optional").search(
        " ".join(
            each.all_words
            for each in comparison.reading.clauses
            if each is clause or not each.needs_a_step
        )
    ) and all(act.kind != "check" or act.is_implied for act in guard.body):
        return (
            None
            if comparison.fit(guard, clause).is_traced
            else "asks for something that the sentence does not name"
        )
    return "makes a step optional that the sentence always asks for"
