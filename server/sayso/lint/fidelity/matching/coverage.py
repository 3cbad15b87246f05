"""What a clause names and its steps do not."""

from collections.abc import Iterator

from sayso.lint.fidelity.english.clauses import Clause
from sayso.lint.fidelity.english.lexicon import cue, pattern
from sayso.lint.fidelity.english.mentions import Mention, is_alternative
from sayso.lint.fidelity.english.tokens import Form, outline, unbracketed
from sayso.lint.fidelity.matching.acts import TAPS
from sayso.lint.fidelity.matching.comparison import Comparison
from sayso.lint.fidelity.matching.fitting import is_on_a_path
from sayso.lint.fidelity.matching.naming import names_of, tokens_for

# Their steps name no element, so a name in the clause is only a description.
_NAMELESS = (
    *("launch", "stop", "wipe", "home", "back", "enter", "key", "hide-keyboard", "screenshot"),
    *("sleep", "open-link", "permission", "device", "swipe"),
)


def unnamed(comparison: Comparison, clause: Clause) -> list[Mention]:
    return [
        mention
        for mention in clause.mentions
        if _is_essential(comparison, clause, mention) and not _is_named(comparison, clause, mention)
    ]


def _is_named(comparison: Comparison, clause: Clause, mention: Mention) -> bool:
    used = comparison.used
    if clause.is_soft or is_alternative(mention) or clause.intent.name in ("scroll", "find"):
        tokens = (*mention.tokens, *mention.aliases)
        fits = (*comparison.fits, *comparison.guards.values())
        names = (name for fit in fits for name in names_of(fit.act))
        return mention.is_among(used) or any(tokens_for(name, tokens) for name in names)
    guards = (act for act in comparison.strays if act.is_guard)
    if clause.says("optional") and any(
        tokens_for(name, mention.tokens) for act in guards for name in names_of(act)
    ):
        return True
    if clause.intent.name == "type":
        # A check that a field is there types nothing into it.
        used = {t for fit in comparison.fits if fit.act.kind != "check" for t in fit.tokens}
    return all(token in used for token in mention.tokens) or any(
        token in used for token in mention.aliases
    )


def _is_essential(comparison: Comparison, clause: Clause, mention: Mention) -> bool:
    fits = comparison.fits_of(clause)
    is_id = mention.tokens[0].form is Form.CODE or any(
        each.form is Form.CODE for each in mention.aliases
    )
    if any(token in comparison.used for token in mention.tokens):
        # Part of a bare name is another name.
        return not mention.place or clause.intent.name == "type"
    if (
        clause.is_claim
        and mention.is_literal
        and is_alternative(mention)
        and "either" in clause.text
    ):
        return True
    if mention.tokens[0] in clause.scene or (is_alternative(mention) and clause.is_claim and fits):
        return False
    if is_on_a_path(mention.tokens, clause):
        return True
    if clause.intent.name == "read":
        # The other name in it is the variable's.
        return (
            mention is clause.mentions[0]
            and mention.is_literal
            and not pattern("(?:as|into|under|it|variable)$").search(mention.before)
        )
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
    if (
        any(fit.act.kind == "type" for fit in fits)
        and (mention.is_literal or is_id)
        and not mention.is_screen
    ):
        has_field = any(fit.act.selector and fit.traces[0].tokens for fit in fits)
        is_field = mention.place != "for" and mention.is_a("field|box|input")
        if mention.place in ("in", "into", "for") and (is_field or not has_field):
            return True
    if (
        mention.place
        or is_alternative(mention)
        or _has_its_id_further_on(comparison, clause, mention)
    ):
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
            and (len(clause.parts) == 1 or _only_describes(mention))
            and clause.intent.name != "vague"
        )
    )


def _has_its_id_further_on(comparison: Comparison, clause: Clause, mention: Mention) -> bool:
    """As in `Tap the "X" in the corner (`close`)`, where the id is for the whole phrase."""
    following = clause.mentions[clause.mentions.index(mention) + 1 :][:1]
    taps = [fit for fit in comparison.fits_of(clause) if fit.act.kind in TAPS]
    return any(
        each.place and each.tokens[0].in_brackets and each.is_among(fit.traces[0].tokens)
        for each in following
        for fit in taps
    )


def _only_describes(mention: Mention) -> bool:
    """As the capitals in "an API token field"."""
    return str(mention).isupper() and not pattern("<predicate>|tab|button|$").match(mention.after)


def is_expected_text(clause: Clause, mention: Mention) -> bool:
    return clause.is_claim and bool(
        pattern("<says>(?: exactly| now| just| only| the \\w+)?$").search(mention.before)
    )


def unnamed_parts(comparison: Comparison, clause: Clause) -> Iterator[str]:
    """The pieces of a list in plain words, as in "the title and the price", that no step is for."""
    last = max(
        (at for at, part in enumerate(clause.parts) if at and "and" in part.joiners), default=-1
    )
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
