"""Holds a selector's modifiers to its clause: `contains`, a state, a position, an anchor."""

from collections.abc import Iterator

from sayso.lint.fidelity.english.clauses import Clause
from sayso.lint.fidelity.english.details import (
    position,
    stated,
    turns_to,
)
from sayso.lint.fidelity.english.lexicon import cue, pattern, table
from sayso.lint.fidelity.english.tokens import Form, outline, unbracketed
from sayso.lint.fidelity.matching.acts import TAPS
from sayso.lint.fidelity.matching.comparison import Comparison
from sayso.lint.fidelity.matching.fitting import Fit
from sayso.lint.fidelity.matching.glossary import Origin
from sayso.plan.selectors import Selector
from sayso.wording import quoted

_DIRECTIONS = ("below", "above", "left-of", "right-of")
_HOLDS_THINGS = r"(?:<screen>|list|menu|cart|basket|results|section|grid) (?:\S+ )?<contains>"
_IS_PART_OF_A_TEXT = (
    "(?:text|label|message|something|anything|line|title|banner|toast)s? <contains>"
    "|(?:that|which|(?=containing|mentioning|starting|beginning|ending)) ?<contains>"
)


def wrong_modifiers(comparison: Comparison, fit: Fit) -> Iterator[str]:
    """Those that the step has and the clause does not ask for."""
    act, selector = fit.act, fit.act.selector
    if selector is None:
        return
    if selector.contains and act.kind == "check" and not act.is_gone and _is_exact(comparison, fit):
        yield "accepts a part of the text"
    if act.kind in TAPS and "not-enabled" in act.states and not turns_to(fit.clause):
        said = (flags for each in comparison.reading.clauses for flags in stated(each))
        if not any("not-enabled" in flags for flags in said):
            yield "has --not-enabled"
    if isinstance(selector.index, int) and not _may_be_at(selector.index, comparison, fit.clause):
        yield f"has --index {selector.index}"
    yield from _wrong_directions(fit)


def lacking_modifiers(comparison: Comparison, fit: Fit) -> Iterator[str]:
    """Those that the clause asks for and none of its steps has."""
    act, clause = fit.act, fit.clause
    if act.selector is None:
        return
    siblings = [each.act.selector for each in comparison.fits_of(clause) if each.act.selector]
    selectors = siblings or [act.selector]
    index = position(clause, comparison.used)
    needs_index = not (
        act.is_guard
        or act.kind == "swipe"
        or (act.kind == "type" and act.selector.kind == "id")
        or _is_picked_by_name(fit)
    )
    if index is not None and needs_index and all(each.index is None for each in selectors):
        yield f"--index {index}"
    if _asks_for_a_part(fit, act.selector) and not any(each.contains for each in selectors):
        yield "--contains"
    if act.kind != "swipe":
        yield from _lacking_anchors(comparison, clause)
    if act.kind in TAPS and not any(each.relations for each in selectors):
        ways = (
            way
            for way in _DIRECTIONS
            if pattern(f"(?:{table('relations')[way]}) it").search(clause.text)
        )
        yield from (f"--{way}" for way in ways)
    is_a_plain_tap = act.kind in TAPS and clause.intent.name == "tap" and not act.states
    if is_a_plain_tap and any("enabled" in flags for flags in stated(clause)):
        yield "--enabled"


def _is_exact(comparison: Comparison, fit: Fit) -> bool:
    """Whether the clause gives the whole text, and does not just paraphrase it."""
    clause = fit.clause
    is_cut_off = any(token.text.endswith(("…", "...")) for token in fit.tokens)
    if is_cut_off or cue("loosely").search(clause.all_words):
        return False
    is_quoted = any(token.form is Form.QUOTED for token in fit.traces[-1].tokens)
    is_paraphrase = any(
        token.is_content
        and token is not clause.verb
        and token not in comparison.used
        and not pattern("<predicate>|<any-state>|<tail>|focus|sure").match(token.word)
        for token in unbracketed(clause.tokens)
    )
    return is_quoted or not is_paraphrase or fit.act.value is not None


def _asks_for_a_part(fit: Fit, selector: Selector) -> bool:
    text = fit.clause.text
    if not fit.clause.says("contains") or fit.act.value is not None:
        return fit.clause.says("contains")
    is_inside = any(way == "in" for way, _ in selector.relations)
    is_whole = is_inside or fit.act.is_gone or pattern(_HOLDS_THINGS).search(text)
    return not is_whole and bool(pattern(_IS_PART_OF_A_TEXT).search(text))


def _may_be_at(index: int, comparison: Comparison, clause: Clause) -> bool:
    if (asked := position(clause, comparison.used)) is not None:
        return index == asked
    has_number = any(token.form is Form.NUMBER for token in clause.tokens)
    return index == 0 or has_number or "bottom" in clause.text


def _wrong_directions(fit: Fit) -> Iterator[str]:
    for name, origin, tokens in fit.traces:
        # A check may name the anchor alone, and a label stands for the field under it.
        is_bound = name.kind != "text" and (name.relation or fit.act.kind not in ("check", "type"))
        for mention in fit.clause.mentions if origin is Origin.CLAUSE and is_bound else ():
            is_anchor = mention.place in _DIRECTIONS and mention.is_among(tokens)
            if is_anchor and name.relation != mention.place:
                yield f"does not look {mention.place} {quoted(str(mention))}"


def _lacking_anchors(comparison: Comparison, clause: Clause) -> Iterator[str]:
    for mention in clause.mentions:
        is_anchor = mention.place in table("relations") and (
            mention.is_literal or mention.tokens[0] not in clause.scene
        )
        is_sure = mention.place != "in" or (mention.is_literal and not mention.is_screen)
        is_elsewhere = pattern("tab|menu|bar|toolbar").match(mention.after) or (
            clause.intent.name == "type" and mention.is_a("field|box|input")
        )
        if is_anchor and is_sure and not is_elsewhere and not mention.is_among(comparison.used):
            yield f"--{mention.place} {quoted(str(mention))}"


def _is_picked_by_name(fit: Fit) -> bool:
    """As in `Undo the last one with "Undo"`, where the position is not that of the button."""
    start = min(
        (token.start for token in fit.traces[0].tokens if token is not fit.clause.verb), default=0
    )
    lead_in = outline(each for each in fit.clause.tokens if each.start < start)
    ordinal = f"(?:{'|'.join(table('ordinals'))})"
    is_apart = pattern(
        rf"{ordinal} (?:\S+ )*(?:with|using|via|through|by|to|is|be|,)(?! its| their)"
    )
    is_in_the_scene = pattern(f"{ordinal} (?!row|item|card|result|entry)\\S+").search(
        outline(fit.clause.scene)
    )
    return bool(is_apart.search(lead_in) or is_in_the_scene)
