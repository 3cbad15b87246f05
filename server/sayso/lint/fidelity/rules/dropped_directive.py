"""`dropped-directive`: cleared data, a time limit, a loop bound or the like is not in the step.

Why: the step still runs, but not in the way that was asked.
Example: `Wait up to 30 seconds for "Done".` compiled to `wait "Done"`, which waits 5.
Fix: add the flag that the message names.
"""

from collections.abc import Iterator

from sayso.lint.fidelity.english.clauses import Clause
from sayso.lint.fidelity.english.details import limits, loop_bound, position, stated
from sayso.lint.fidelity.english.lexicon import cue, pattern, table
from sayso.lint.fidelity.english.tokens import Form, outline
from sayso.lint.fidelity.matching.acts import TAPS, acts_of
from sayso.lint.fidelity.matching.comparison import Comparison
from sayso.lint.fidelity.matching.fitting import Fit, Role
from sayso.lint.fidelity.matching.naming import names_of
from sayso.lint.fidelity.model import Finding
from sayso.lint.fidelity.rules.dropped_step import FLAG_OF
from sayso.plan.nodes import Read, Repeat, When, WhilePresent
from sayso.wording import quoted

CODE = "dropped-directive"


def check(comparison: Comparison) -> Iterator[Finding]:
    if not comparison.acts:
        return
    messages = [*_time_limits(comparison), *_control(comparison), *_anchors(comparison)]
    for clause in comparison.reading.clauses:
        messages += _flag_in_place_of_step(comparison, clause)
    for fit in (*comparison.fits, *comparison.guards.values()):
        if fit.role is Role.MAIN and fit.is_traced and not fit.act.is_implied:
            messages += [f"{fit.act} lacks {lack}" for lack in _lacks(comparison, fit)]
    for message in messages:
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


def _anchors(comparison: Comparison) -> Iterator[str]:
    """The rules are sure of a place where the lint's own reading is not."""
    named = {name.text.casefold() for act in comparison.acts for name in names_of(act)}
    for model in acts_of(comparison.instruction.by_rules or ()):
        own = [
            act for act in comparison.acts if act.kind == model.kind and act.shares_target(model)
        ]
        for name in names_of(model) if own else ():
            if name.relation and name.text.casefold() not in named:
                yield f"{own[0]} lacks --{name.relation} {quoted(name.text)}"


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
        for mention in clause.mentions:
            is_sought = (
                pattern("to|find|reach|see|reveal|for").search(mention.before) or mention.is_screen
            )
            if mention.is_literal and mention.tokens[0] in first and not is_sought:
                yield f"--on {quoted(str(mention))}"
    if isinstance(act.node, Read):
        yield from _variable(fit, act.node)
    if act.selector is not None:
        yield from _modifiers(comparison, fit)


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


def _is_picked_by_name(fit: Fit) -> bool:
    """As in `Undo the last one with "Undo"`, where the position is not that of the button."""
    start = min(
        (token.start for token in fit.traces[0].tokens if token is not fit.clause.verb), default=0
    )
    ordinals = "|".join(table("ordinals"))
    lead_in = outline(each for each in fit.clause.tokens if each.start < start)
    return bool(
        pattern(
            f"(?:{ordinals}) (?:\\S+ )*(?:with|using|via|through|by|to|is|be|,)(?! its| their)"
        ).search(lead_in)
    )


def _modifiers(comparison: Comparison, fit: Fit) -> Iterator[str]:
    act, clause = fit.act, fit.clause
    assert act.selector is not None
    selectors = [each.act.selector for each in comparison.fits_of(clause)] or [act.selector]
    index = position(clause, comparison.used)
    has_index = any(each and each.index is not None for each in selectors)
    is_placed = has_index or act.is_guard or act.kind == "swipe" or _is_picked_by_name(fit)
    if index is not None and not is_placed:
        yield f"--index {index}"
    holds_things = pattern(
        "(?:<screen>|list|menu|cart|basket|results|section|grid) (?:\\S+ )?<contains>"
    ).search(clause.text)
    is_whole = act.value is None and (
        holds_things or act.is_gone or any(way == "in" for way, _ in act.selector.relations)
    )
    if (
        clause.says("contains")
        and not is_whole
        and not any(each and each.contains for each in selectors)
    ) and (
        act.value is not None
        or pattern(
            "(?:text|label|message|something|anything|line|title|banner|toast)s? <contains>"
            "|(?:that|which|(?=containing|starting|beginning|ending)) ?<contains>"
        ).search(clause.text)
    ):
        yield "--contains"
    for mention in clause.mentions:
        is_sure = mention.is_literal and not mention.is_screen if mention.place == "in" else True
        is_anchor = mention.place in table("relations") and mention.tokens[0] not in clause.scene
        is_sure = is_sure and not pattern("tab|menu|bar|toolbar").match(mention.after)
        if is_anchor and is_sure and not mention.is_among(comparison.used) and act.kind != "swipe":
            yield f"--{mention.place} {quoted(str(mention))}"
    for way, says in table("relations").items():
        is_anchored = any(each and each.relations for each in selectors)
        if (
            act.kind in TAPS
            and not is_anchored
            and pattern(f"(?:{says}) it").search(clause.text)
            and way != "in"
        ):
            yield f"--{way}"
    if act.kind in TAPS and clause.intent.name == "tap":
        for flags in stated(clause):
            if "enabled" in flags and not act.states:
                yield "--enabled"
