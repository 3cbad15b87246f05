"""`dropped-step`: an instruction, or one action in it, has no step.

Why: the test would pass without doing what it says.
Example: `Tap "Save" and check that "Saved" appears.` compiled to the tap alone.
Fix: add the step, or make the words a note if they only explain.
"""

from collections import Counter
from collections.abc import Iterator

from sayso.lint.fidelity.acts import TAPS
from sayso.lint.fidelity.clauses import Clause
from sayso.lint.fidelity.comparison import Comparison
from sayso.lint.fidelity.coverage import is_expected_text, unnamed, unnamed_parts
from sayso.lint.fidelity.details import turns_to
from sayso.lint.fidelity.fitting import Role
from sayso.lint.fidelity.model import Finding
from sayso.lint.fidelity.naming import Origin
from sayso.wording import counted, quoted

CODE = "dropped-step"
# A flag of the step after it can do these, so `dropped-directive` reports them.
FLAG_OF = {"wipe": "launch", "erase": "type"}


def check(comparison: Comparison) -> Iterator[Finding]:
    for message in _messages(comparison):
        yield comparison.finding(CODE, message)


def _messages(comparison: Comparison) -> Iterator[str]:
    reading = comparison.reading
    wanted = Counter(reading.sequence)
    if all(act.kind == "screenshot" for act in comparison.acts) and _asks_for_more(comparison):
        yield "the instruction has no step"
        return
    for clause, times in wanted.items():
        done = len(comparison.fits_of(clause, Role.MAIN, Role.WRONG))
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
    if name == "check" and _repeats_a_toggle(comparison, clause):
        return False
    return not clause.is_soft or (clause.link != "before" and bool(unnamed(comparison, clause)))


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
