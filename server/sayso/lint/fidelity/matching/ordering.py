"""Steps out of order that the alignment lets pass: within a clause, or beside one."""

from collections.abc import Iterator
from itertools import pairwise

from sayso.lint.fidelity.english.clauses import Clause
from sayso.lint.fidelity.english.details import (
    turns_to,
)
from sayso.lint.fidelity.matching.comparison import Comparison
from sayso.lint.fidelity.matching.fitting import Role


def wrong_order(comparison: Comparison) -> Iterator[str]:
    for clause in comparison.reading.clauses:
        yield from _swapped_names(comparison, clause)
        yield from _late_helpers(comparison, clause)
    yield from _misplaced_checks(comparison)


def _swapped_names(comparison: Comparison, clause: Clause) -> Iterator[str]:
    if comparison.reading.sequence.count(clause) != 1:
        return
    named = [
        fit
        for fit in comparison.fits_of(clause, Role.MAIN)
        if fit.traces
        and fit.traces[0].tokens
        and not fit.act.is_implied
        and (clause.is_claim or fit.act.kind == "type")
    ]
    for first, second in pairwise(named):
        if min(each.start for each in first.tokens) > max(each.start for each in second.tokens):
            yield f"{first.act} comes before {second.act}, and the sentence has it after"


def _late_helpers(comparison: Comparison, clause: Clause) -> Iterator[str]:
    done = [each.act for each in comparison.fits_of(clause, Role.MAIN)]
    for fit in comparison.fits_of(clause, Role.HELPER):
        prepares = fit.act.kind in ("tap", "stop", "wipe", "erase") and done
        if prepares and comparison.acts.index(fit.act) > comparison.acts.index(done[-1]):
            yield f"{fit.act} comes after {done[-1]}"


def _misplaced_checks(comparison: Comparison) -> Iterator[str]:
    """Those that would answer a clause, if they stood where it does."""
    helpers = [
        fit for fit in comparison.fits if fit.role is Role.HELPER and not turns_to(fit.clause)
    ]
    spare = [*comparison.strays, *(fit.act for fit in helpers)]
    for clause in comparison.reading.clauses:
        if clause.intent.name != "check" or clause.is_summary or comparison.fits_of(clause):
            continue
        for act in spare:
            if act.kind == "check" and not act.is_implied and comparison.fit(act, clause).tokens:
                yield f"{act} is not where the sentence has {comparison.words_of(clause)}"
