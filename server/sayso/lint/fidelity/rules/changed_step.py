"""`changed-step`: a label, id, typed value, kind of action, polarity or order differs.

Why: the test would pass on the strength of something that it does not say.
Example: `Check that "Error" is gone.` compiled to `assert "Error"`.
Fix: make the step say what the sentence says, or quote the label that is meant.
"""

from collections.abc import Iterator

from sayso.lint.fidelity.english.lexicon import pattern
from sayso.lint.fidelity.matching.arguments import is_argument_right
from sayso.lint.fidelity.matching.by_rules import is_reordered, other_pauses
from sayso.lint.fidelity.matching.claims import wrong_claim, wrong_end_state
from sayso.lint.fidelity.matching.comparison import Comparison
from sayso.lint.fidelity.matching.coverage import is_expected_text, unnamed
from sayso.lint.fidelity.matching.fitting import Fit, Role
from sayso.lint.fidelity.matching.governing import wrong_guards
from sayso.lint.fidelity.matching.modifiers import wrong_modifiers
from sayso.lint.fidelity.matching.ordering import wrong_order
from sayso.lint.fidelity.model import Finding
from sayso.wording import quoted

CODE = "changed-step"


def check(comparison: Comparison) -> Iterator[Finding]:
    messages = list(_messages(comparison))
    for message in messages or _against_the_rules(comparison):
        yield comparison.finding(CODE, message)


def _against_the_rules(comparison: Comparison) -> Iterator[str]:
    if is_reordered(comparison):
        yield "the steps are not in the sentence's order"
    for own, theirs in other_pauses(comparison):
        yield f"{own} stands for {theirs}"


def _messages(comparison: Comparison) -> Iterator[str]:
    for fit in (*comparison.fits, *comparison.guards.values()):
        if fit.act.is_implied and fit.role is Role.HELPER:
            continue
        if difference := next(_differences(comparison, fit), None):
            yield f"{fit.act} {difference}; the sentence says {comparison.words_of(fit.clause)}"
    yield from wrong_order(comparison)
    yield from wrong_guards(comparison)


def _differences(comparison: Comparison, fit: Fit) -> Iterator[str]:
    act, clause = fit.act, fit.clause
    if fit.role is Role.WRONG:
        yield "is another kind of step"
    if fit.role is Role.HELPER:
        if act.kind == "check":
            yield from wrong_end_state(comparison, fit)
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
        yield from wrong_claim(comparison, fit)
    if act.kind == "type":
        yield from _wrong_field(comparison, fit)
    yield from wrong_modifiers(comparison, fit)


def _wrong_field(comparison: Comparison, fit: Fit) -> Iterator[str]:
    value, placed = fit.traces[-1].tokens, [each for each in fit.clause.mentions if each.place]
    has_field = pattern("using|with|via").search(fit.clause.text) or (
        fit.act.selector and any(each.is_among(fit.traces[0].tokens) for each in placed)
    )
    for mention in () if has_field or "{{ctx." in (fit.act.value or "") else placed:
        is_field = mention.place in ("in", "into") and value == mention.tokens
        if is_field and not pattern("(?:type|key|fill|punch|put)~ in$").search(mention.before):
            yield "types the field's name"
    names_field = pattern(
        r"(?:in|into) (?:the|its) (?:\S+ ){0,3}(?:field|box|bar|input)|\S into"
    ).search(fit.clause.text)
    is_focused = pattern(r"focus\w*|it$|active|current").search(fit.clause.text) or any(
        each.act.kind == "tap" for each in comparison.fits
    )
    if fit.act.selector is None and names_field and not is_focused:
        yield "types into whatever has the focus"
