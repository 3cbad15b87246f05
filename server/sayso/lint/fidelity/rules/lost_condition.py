"""`lost-condition`: conditional prose became an unconditional step.

Why: the step fails, or does harm, on the runs where the condition does not hold.
Example: `If "Allow" appears, tap it.` compiled to `tap "Allow"`.
Fix: put the step inside `if-present`, `when`, `repeat` or `while-present`.
"""

from collections.abc import Iterator

from sayso.lint.fidelity.english.details import turns_to
from sayso.lint.fidelity.english.lexicon import pattern
from sayso.lint.fidelity.english.reading import Condition
from sayso.lint.fidelity.matching.acts import TAPS
from sayso.lint.fidelity.matching.by_rules import left_out
from sayso.lint.fidelity.matching.comparison import Comparison
from sayso.lint.fidelity.matching.fitting import Fit, Role
from sayso.lint.fidelity.model import Finding
from sayso.plan.nodes import Repeat

CODE = "lost-condition"
# Conditions that a step sees to itself.
_IDLE = "(?:needed|necessary|need be|required|you (?:have|need) to)$"


def check(comparison: Comparison) -> Iterator[Finding]:
    for message in list(_messages(comparison)) or _guards_of_the_rules(comparison):
        yield comparison.finding(CODE, message)


def _guards_of_the_rules(comparison: Comparison) -> list[str]:
    lost = [act for act in left_out(comparison) if act.is_guard]
    has_steps = any(act.kind != "screenshot" for act in comparison.acts)
    return [f"the sentence asks for {guard}" for guard in lost[:1] if has_steps]


def _messages(comparison: Comparison) -> Iterator[str]:
    for condition in comparison.reading.conditions:
        if condition.is_required:
            yield from _ungoverned(comparison, condition)
    for fit in comparison.fits:
        if fit.role is Role.MAIN and fit.act.kind in TAPS:
            yield from _unguarded_tap(comparison, fit)
    for act in comparison.escaped[:1]:
        yield f"{act} runs whether or not the condition that it stands under holds"


def _ungoverned(comparison: Comparison, condition: Condition) -> Iterator[str]:
    paired = comparison.guards.get(condition)
    for clause in (*condition.body, *condition.otherwise):
        for fit in comparison.fits_of(clause, Role.MAIN):
            guards = [each.guard for each in fit.act.within if each.guard in comparison.acts]
            if paired and paired.act in guards:
                continue
            if not paired and (
                _needs_no_guard(condition, fit)
                or (guards and turns_to(clause) and not condition.clause.mentions)
            ):
                continue
            how = "runs once, and not" if condition.is_loop else "always runs, and not only"
            yield f"{fit.act} {how} {comparison.words_of(condition.clause)}"
            return


def _needs_no_guard(condition: Condition, fit: Fit) -> bool:
    if condition.is_loop:
        return fit.act.kind == "check"
    if fit.act.kind in ("launch", "stop", "wipe") and not condition.clause.mentions:
        return True
    return fit.act.kind in ("hide-keyboard", "scroll-to", "device", "permission") or bool(
        pattern(_IDLE).match(condition.clause.text) and fit.act.kind not in TAPS
    )


def _unguarded_tap(comparison: Comparison, fit: Fit) -> Iterator[str]:
    tap, clause = fit.act, fit.clause
    guards = [each.guard for each in tap.within if each.guard in comparison.acts]
    if turns_to(clause) and not any(guard.shares_target(tap) for guard in guards):
        yield f"{tap} flips the switch whichever way it stands; guard it by state, then check it"
    elif guards and isinstance(guards[-1].node, Repeat):
        if [
            act.kind for act in guards[-1].body if act.kind != "screenshot" and not act.is_implied
        ] == [tap.kind]:
            yield f"{tap} has no guard, and its target may be gone on the last lap"
    elif not guards and not comparison.reading.conditions:
        if pattern("optional(?:ly)?|if (?:present|any|shown|needed|necessary)").search(
            clause.all_words
        ):
            yield f"{tap} always runs, and the sentence makes it optional"
        elif pattern("each(?! of §)|every(?! time)|one by one|keep~ \\w+ing").search(clause.text):
            yield f"{tap} runs once, and not for each"
