"""`dropped-directive`: cleared data, a time limit, a loop bound or the like is not in the step.

Why: the step still runs, but not in the way that was asked.
Example: `Wait up to 30 seconds for "Done".` compiled to `wait "Done"`, which waits 5.
Fix: add the flag that the message names.
"""

from collections.abc import Iterator

from sayso.lint.fidelity.english.clauses import Clause
from sayso.lint.fidelity.english.details import limits, loop_bound, stated
from sayso.lint.fidelity.english.lexicon import cue, pattern
from sayso.lint.fidelity.english.tokens import Form
from sayso.lint.fidelity.matching.acts import TAPS
from sayso.lint.fidelity.matching.by_rules import lost_flags
from sayso.lint.fidelity.matching.comparison import Comparison
from sayso.lint.fidelity.matching.fitting import Fit, Role
from sayso.lint.fidelity.matching.modifiers import lacking_modifiers
from sayso.lint.fidelity.model import Finding
from sayso.lint.fidelity.rules.dropped_step import FLAG_OF
from sayso.plan.nodes import Read, Repeat, When, WhilePresent
from sayso.wording import quoted

CODE = "dropped-directive"


def check(comparison: Comparison) -> Iterator[Finding]:
    if not comparison.acts:
        return
    messages = [*_time_limits(comparison), *_control(comparison)]
    for clause in comparison.reading.clauses:
        messages += _flag_in_place_of_step(comparison, clause)
    for fit in (*comparison.fits, *comparison.guards.values()):
        if fit.role is Role.MAIN and fit.is_traced and not fit.act.is_implied:
            messages += [f"{fit.act} lacks {lack}" for lack in _lacks(comparison, fit)]
    for message in messages or [f"{act} lacks --{flag}" for act, flag in lost_flags(comparison)]:
        yield comparison.finding(CODE, message)


def _time_limits(comparison: Comparison) -> Iterator[str]:
    for clause in comparison.reading.clauses:
        own = [
            fit.act
            for fit in (*comparison.fits, *comparison.guards.values())
            if fit.clause is clause and fit.role is Role.MAIN
        ]
        is_wait = clause.intent.name in ("wait", "condition")
        durations = [
            each for each in clause.tokens if each.form is Form.DURATION and not each.in_brackets
        ]
        for limit in limits(clause.tokens) or (durations if is_wait else []):
            acts = [act for act in own if act.selector] or comparison.acts
            takers = [act for act in acts if act.selector or act.kind == "sleep"]
            if clause.says("hedge"):
                takers = [act for act in takers if act.kind == "check"]
            given = {
                act.seconds
                for act in (comparison.acts if len(takers) != 1 or not clause.is_claim else takers)
            }
            if (
                takers
                and limit.seconds not in given
                and clause.intent.name not in ("sleep", "device", "long-press")
            ):
                yield f"{takers[0]} lacks the time limit of {limit.text}"


def _control(comparison: Comparison) -> Iterator[str]:
    loops = [act for act in comparison.acts if isinstance(act.node, Repeat | WhilePresent)]
    bound = loop_bound(comparison.reading.tokens) if loops else None
    if bound and bound not in (getattr(loop.node, "cap", None) for loop in loops):
        yield f"{loops[0]} lacks the bound of {bound}"
    for loop in loops:
        counter = f"ctx.{loop.node.bind}" if isinstance(loop.node, WhilePresent) else ""
        for act in loop.body if counter and counter in str(loop.selector) else ():
            if act.shares_target(loop) and counter not in str(act.selector):
                yield f"{act} lacks the loop's --index"
    for condition, fit in comparison.guards.items():
        fails = any(pattern("fail~").search(each.text) for each in condition.otherwise)
        node = fit.act.node
        if fails and not (isinstance(node, When) and node.otherwise is None):
            yield f"{fit.act} does not fail when no case holds"


def _flag_in_place_of_step(comparison: Comparison, clause: Clause) -> Iterator[str]:
    if comparison.fits_of(clause, Role.MAIN, Role.WRONG):
        return
    for act in comparison.acts:
        if act.kind == FLAG_OF.get(clause.intent.name):
            yield f"{act} lacks --clear for {comparison.words_of(clause)}"
        elif clause.link == "once" and act.kind in TAPS and comparison.fit(act, clause).is_traced:
            yield from (f"{act} lacks --{flags[0]}" for flags in stated(clause))


def _lacks(comparison: Comparison, fit: Fit) -> Iterator[str]:
    act, clause = fit.act, fit.clause
    kinds = {each.kind for each in comparison.acts}
    with_asides = " ".join(
        each.all_words
        for each in comparison.reading.clauses
        if each is clause or not each.needs_a_step
    )
    if act.kind == "launch":
        asks = (
            each
            for each in comparison.reading.clauses
            if each.intent.name != "wipe" and each.link != "prohibition"
        )
        if any(map(_asks_for_fresh_data, asks)) and "wipe" not in kinds:
            yield "--clear"
        if bool(cue("resumed").search(with_asides)) != act.has("no-restart"):
            if not act.has("no-restart"):
                yield "--no-restart"
            elif cue("restarted").search(clause.all_words):
                yield "the restart"
    if (
        act.kind == "type"
        and "erase" not in kinds
        and (cue("replaced").search(with_asides) or cue("replaced").search(clause.all_words))
    ):
        yield "--clear"
    if act.kind == "swipe" and act.selector is None:
        first = clause.parts[0].tokens
        if pattern("swipe~ (?:that|this) (?:row|item|card|entry)").search(clause.text):
            yield "--on"
        for mention in clause.mentions:
            is_sought = (
                pattern("to|find|reach|see|reveal|for").search(mention.before) or mention.is_screen
            )
            if mention.is_literal and mention.tokens[0] in first and not is_sought:
                yield f"--on {quoted(str(mention))}"
    if isinstance(act.node, Read):
        yield from _variable(fit, act.node)
    yield from lacking_modifiers(comparison, fit)


def _asks_for_fresh_data(clause: Clause) -> bool:
    return bool(cue("fresh").search(clause.all_words) and not cue("kept").search(clause.all_words))


def _variable(fit: Fit, node: Read) -> Iterator[str]:
    tokens = [token for token in fit.clause.tokens if token.form is not Form.MARK]
    if (
        len(tokens) > 2
        and tokens[-2].word in ("as", "into")
        and node.into.lower() not in tokens[-1].word
    ):
        yield f"the name {quoted(tokens[-1].text)}"
