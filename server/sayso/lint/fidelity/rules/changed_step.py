"""`changed-step`: a label, id, typed value, kind of action, polarity or order differs.

Why: the test would pass on the strength of something that it does not say.
Example: `Check that "Error" is gone.` compiled to `assert "Error"`.
Fix: make the step say what the sentence says, or quote the label that is meant.
"""

from collections.abc import Iterator
from itertools import pairwise

from sayso.lint.fidelity.english.details import (
    claims_absence,
    opposite,
    position,
    stated,
    turns_to,
)
from sayso.lint.fidelity.english.lexicon import cue, pattern
from sayso.lint.fidelity.english.tokens import Form, unbracketed
from sayso.lint.fidelity.matching.acts import TAPS, Act
from sayso.lint.fidelity.matching.arguments import is_argument_right
from sayso.lint.fidelity.matching.by_rules import is_reordered
from sayso.lint.fidelity.matching.comparison import Comparison, is_own_guard
from sayso.lint.fidelity.matching.coverage import is_expected_text, unnamed
from sayso.lint.fidelity.matching.fitting import Fit, Role
from sayso.lint.fidelity.matching.glossary import Origin
from sayso.lint.fidelity.matching.governing import wrong_guards
from sayso.lint.fidelity.matching.naming import names_of
from sayso.lint.fidelity.model import Finding
from sayso.wording import quoted

CODE = "changed-step"


def check(comparison: Comparison) -> Iterator[Finding]:
    messages = list(_messages(comparison))
    if not messages and is_reordered(comparison):
        messages = ["the steps are not in the sentence's order"]
    for message in messages:
        yield comparison.finding(CODE, message)


def _messages(comparison: Comparison) -> Iterator[str]:
    for fit in (*comparison.fits, *comparison.guards.values()):
        if fit.act.is_implied and fit.role is Role.HELPER:
            continue
        if difference := next(_differences(comparison, fit), None):
            yield f"{fit.act} {difference}; the sentence says {comparison.words_of(fit.clause)}"
    yield from _out_of_order(comparison)
    yield from _misplaced_checks(comparison)
    yield from wrong_guards(comparison)


def _differences(comparison: Comparison, fit: Fit) -> Iterator[str]:
    act, clause = fit.act, fit.clause
    if fit.role is Role.WRONG:
        yield "is another kind of step"
    if fit.role is Role.HELPER:
        if act.kind == "check" and (wanted := turns_to(clause) or _flipped(comparison, act)):
            yield from _wrong_end_state(act, wanted)
        fields = [each.act for each in comparison.fits_of(clause, Role.MAIN) if each.act.selector]
        focuses = act.kind == "tap" and clause.intent.name == "type"
        if focuses and fields and not any(map(act.shares_target, fields)):
            yield "is not the field that is typed into"
        return
    missing = unnamed(comparison, clause)
    for name, origin, _ in fit.traces:
        if not origin and name.kind != "id" and (missing or name.kind in ("app", "link")):
            yield f"has {quoted(name.text)}"
    for mention in missing:
        if fit.is_traced and (act.is_guard or is_expected_text(clause, mention)):
            yield f"does not check for {quoted(str(mention))}"
    if not is_argument_right(act, clause):
        yield "does something else"
    if act.kind == "check" and not act.is_implied:
        yield from _wrong_claim(comparison, fit)
    if act.kind == "type":
        yield from _wrong_field(comparison, fit)
    yield from _wrong_modifiers(comparison, fit)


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


def _wrong_end_state(act: Act, wanted: str) -> Iterator[str]:
    as_selected = wanted.replace("checked", "selected")
    if act.is_gone or not act.states & {wanted, as_selected}:
        yield f"does not check for --{wanted}"
    if act.has("contains"):
        yield "accepts a part of the label"


def _wrong_claim(comparison: Comparison, fit: Fit) -> Iterator[str]:
    act, clause = fit.act, fit.clause
    states, claimed = act.states, stated(clause)
    is_absent = claims_absence(clause, fit.tokens)
    siblings = [each.act for each in comparison.fits_of(clause) if each.act.shares_target(act)]
    checked = {state for each in siblings for state in each.states}
    if act.is_gone and states and claimed and not is_absent:
        yield "would also hold if the element were missing"
    if is_absent is not None and is_absent != act.is_gone:
        yield f"checks that it {'is gone' if act.is_gone else 'shows'}"
    if _is_subject(comparison, fit):
        for flags in claimed:
            if checked.isdisjoint(flags):
                yield f"does not check for --{flags[0]}"
    for state in states - {flag for flags in claimed for flag in flags}:
        is_current = state == "selected" and pattern("on the \\S+ tab").search(clause.text)
        if act.is_gone or not (state == "enabled" or is_current):
            yield f"has --{state}"
    is_empty = pattern("(?:is|are|be|it's|now|still|again|back to|been) <empty>").search(
        clause.text
    )
    is_label = any(cue("empty").match(token.word) for token in fit.tokens)
    is_list = pattern("list|cart|basket|inbox|bag").search(clause.text) and not pattern(
        "field|box"
    ).search(clause.text)
    if is_empty and not (clause.says("not") or is_label or is_list) and act.value is None:
        yield "does not check that it is empty"
    is_compared = pattern("(?:match~|equal~|same as) (?:\\S+ ){0,4}<remembered>").search(
        clause.text
    )
    if is_compared and not any("{{" in name.text for name in names_of(act)) and act.value is None:
        yield "compares it with nothing"
    if act.value == "" and not clause.says("empty") and not clause.says("not"):
        yield "checks that it is empty"


def _is_subject(comparison: Comparison, fit: Fit) -> bool:
    """Whether a state in the clause is said of this step's element."""
    checks = comparison.fits_of(fit.clause, Role.MAIN)
    return (
        len(checks) == 1
        or not pattern("with|while|whose").search(fit.clause.text)
        or not any(each.act.states for each in checks)
    )


def _wrong_field(comparison: Comparison, fit: Fit) -> Iterator[str]:
    value, placed = fit.traces[-1].tokens, [each for each in fit.clause.mentions if each.place]
    has_field = fit.act.selector and (
        any(each.is_among(fit.traces[0].tokens) for each in placed)
        or pattern("using|with|via").search(fit.clause.text)
    )
    for mention in () if has_field else placed:
        is_field = mention.place in ("in", "into") and value == mention.tokens
        if is_field and not pattern("(?:type|key|fill|punch|put)~ in$").search(mention.before):
            yield "types the field's name"
    names_field = pattern(
        r"(?:in|into) (?:the|its) (?:\S+ ){0,3}(?:field|box|bar|input)|\S into"
    ).search(fit.clause.text)
    if (
        fit.act.selector is None
        and names_field
        and not pattern("focus\\w*|it$|active|current").search(fit.clause.text)
    ) and not any(each.act.kind == "tap" for each in comparison.fits):
        yield "types into whatever has the focus"


def _wrong_modifiers(comparison: Comparison, fit: Fit) -> Iterator[str]:
    selector, clause = fit.act.selector, fit.clause
    if selector is None:
        return
    is_quoted = any(token.form is Form.QUOTED for token in fit.traces[-1].tokens)
    is_paraphrase = any(
        token.is_content
        and token is not clause.verb
        and token not in comparison.used
        and not pattern("<predicate>|<any-state>|<tail>|focus|sure").match(token.word)
        for token in unbracketed(clause.tokens)
    )
    is_exact = is_quoted or not is_paraphrase or fit.act.value is not None
    is_loose = cue("loosely").search(clause.all_words) or any(
        token.text.endswith(("…", "...")) for token in fit.tokens
    )
    if (
        selector.contains
        and is_exact
        and not is_loose
        and not fit.act.is_gone
        and fit.act.kind == "check"
    ):
        yield "accepts a part of the text"
    if fit.act.kind in TAPS and not turns_to(clause):
        said = {
            flag for each in comparison.reading.clauses for flags in stated(each) for flag in flags
        }
        yield from (f"has --{state}" for state in fit.act.states - said & {"not-enabled"})
    asked = position(clause, comparison.used)
    if isinstance(selector.index, int) and selector.index != asked:
        has_number = any(token.form is Form.NUMBER for token in clause.tokens)
        if asked is not None or not (selector.index == 0 or has_number or "bottom" in clause.text):
            yield f"has --index {selector.index}"
    for name, origin, tokens in fit.traces:
        for mention in clause.mentions:
            is_direction = mention.place in ("below", "above", "left-of", "right-of")
            if (
                (
                    origin is Origin.CLAUSE
                    and is_direction
                    and name.kind != "text"
                    and mention.is_among(tokens)
                )
                and name.relation != mention.place
                and (name.relation or fit.act.kind != "check")
            ):
                yield f"does not look {mention.place} {quoted(str(mention))}"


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


def _out_of_order(comparison: Comparison) -> Iterator[str]:
    for clause in comparison.reading.clauses:
        checks = [
            fit
            for fit in comparison.fits_of(clause, Role.MAIN)
            if fit.traces and fit.traces[0].tokens and not fit.act.is_implied
        ]
        if (clause.is_claim or clause.intent.name == "type") and comparison.reading.sequence.count(
            clause
        ) == 1:
            for first, second in pairwise(checks):
                if min(t.start for t in first.tokens) > max(t.start for t in second.tokens):
                    yield f"{first.act} comes before {second.act}, and the sentence has it after"
        for fit in comparison.fits_of(clause, Role.HELPER):
            done = [each.act for each in comparison.fits_of(clause, Role.MAIN)]
            prepares = fit.act.kind in ("tap", "stop", "wipe", "erase") and done
            if prepares and comparison.acts.index(fit.act) > comparison.acts.index(done[-1]):
                yield f"{fit.act} comes after {done[-1]}"
