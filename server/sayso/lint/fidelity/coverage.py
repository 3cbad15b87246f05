"""What a clause names and its steps do not."""

from collections.abc import Iterator

from sayso.lint.fidelity.clauses import Clause
from sayso.lint.fidelity.comparison import Comparison
from sayso.lint.fidelity.lexicon import cue, pattern
from sayso.lint.fidelity.mentions import Mention, is_alternative
from sayso.lint.fidelity.naming import names_of, tokens_for
from sayso.lint.fidelity.tokens import Form, outline, unbracketed

# Their steps name no element, so a name in the clause is only a description.
_NAMELESS = (
    *("launch", "stop", "wipe", "home", "back", "enter", "key", "hide-keyboard", "screenshot"),
    *("sleep", "open-link", "permission", "device", "read", "swipe"),
)


def unnamed(comparison: Comparison, clause: Clause) -> list[Mention]:
    return [
        mention
        for mention in clause.mentions
        if _is_essential(comparison, clause, mention) and not _is_named(comparison, clause, mention)
    ]


def _is_named(comparison: Comparison, clause: Clause, mention: Mention) -> bool:
    used = comparison.used
    if clause.is_soft or clause.intent.name in ("scroll", "find"):
        tokens = (*mention.tokens, *mention.aliases)
        fits = (*comparison.fits, *comparison.guards.values())
        names = (name for fit in fits for name in names_of(fit.act))
        return mention.is_among(used) or any(tokens_for(name, tokens) for name in names)
    return all(token in used for token in mention.tokens) or any(
        token in used for token in mention.aliases
    )


def _is_essential(comparison: Comparison, clause: Clause, mention: Mention) -> bool:
    fits = comparison.fits_of(clause)
    is_id = mention.tokens[0].form is Form.CODE or bool(mention.aliases)
    if any(token in comparison.used for token in mention.tokens):
        # Part of a bare name is another name.
        return not mention.place or clause.intent.name == "type"
    if mention.tokens[0] in clause.scene or (is_alternative(mention) and clause.is_claim and fits):
        return False
    if fits and all(fit.act.kind in _NAMELESS for fit in fits):
        seeks = (
            any(part.link == "until" for part in clause.parts)
            and mention.tokens[0] not in clause.parts[0].tokens
        )
        return seeks or (is_id and clause.intent.name == "back")
    if clause.link == "contrast" and not cue("not").fullmatch(
        clause.parts[0].link_words.split()[-1]
    ):
        return False
    if any(fit.act.kind == "type" for fit in fits) and mention.is_literal and not mention.is_screen:
        has_field = any(fit.act.selector and fit.traces[0].tokens for fit in fits)
        if mention.place in ("in", "into", "for") and not has_field:
            return True
    if mention.place or is_alternative(mention):
        return False
    if mention.is_literal:
        return not (mention.is_screen and clause.intent.name == "condition") and not (
            clause.intent.name == "vague" and pattern("to$").search(mention.before) and not fits
        )
    return (
        not mention.is_screen
        and not str(mention).endswith(("'s", "’s"))
        and not (
            any(each.is_literal and each.is_among(comparison.used) for each in clause.mentions)
            and not is_expected_text(clause, mention)
            and len(clause.parts) == 1
            and clause.intent.name != "vague"
        )
    )


def is_expected_text(clause: Clause, mention: Mention) -> bool:
    return clause.is_claim and bool(
        pattern("<says>(?: exactly| now| just| only| the \\w+)?$").search(mention.before)
    )


def unnamed_parts(comparison: Comparison, clause: Clause) -> Iterator[str]:
    """The pieces of a list in plain words, as in "the title and the price", that no step is for."""
    last = max((at for at, part in enumerate(clause.parts) if "and" in part.joiners), default=-1)
    if clause.intent.name not in ("check", "wait"):
        return
    named = {token for mention in clause.mentions for token in mention.tokens}
    for part in clause.parts[: last + 1]:
        tokens = [token for token in unbracketed(part.tokens) if token is not clause.verb]
        if comparison.used.isdisjoint(part.tokens) and named.isdisjoint(part.tokens):
            starts_a_noun = pattern("(?:that )?(?:both )?(?:the|an?|its|your)").match(
                outline(tokens)
            )
            is_lead_in = ":" in clause.parts[min(last, clause.parts.index(part) + 1)].joiners
            if starts_a_noun and not is_lead_in:
                yield comparison.instruction.text[tokens[0].start : tokens[-1].end]
