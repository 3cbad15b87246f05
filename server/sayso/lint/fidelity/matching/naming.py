"""The labels, ids and values that a step names, and the tokens that spell each."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from sayso.lint.fidelity.english.lexicon import cue, pattern, words
from sayso.lint.fidelity.english.tokens import (
    Form,
    Token,
    folded,
    outline,
    stems,
)
from sayso.lint.fidelity.matching.acts import Act
from sayso.lint.fidelity.matching.runs import runs_of, verbatim_runs
from sayso.plan.placeholders import PLACEHOLDER
from sayso.plan.selectors import Selector

_ID_SHAPED = r"[@#]\S+|[a-z]\S*[-_.:A-Z]\S+"


class Name(NamedTuple):
    kind: Literal["id", "label", "value", "text", "app", "link"]
    text: str
    # For an anchor: below, in and so on.
    relation: str = ""


def names_of(act: Act) -> list[Name]:
    names = list(_selector_names(act.selector)) if act.selector else []
    if act.value and act.kind in ("type", "check"):
        names.append(Name("value" if act.kind == "type" else "text", act.value))
    elif act.value and act.kind in ("launch", "stop", "wipe", "open-link"):
        names.append(Name("link" if act.kind == "open-link" else "app", act.value))
    return names


def _selector_names(selector: Selector, relation: str = "") -> Iterator[Name]:
    yield Name("id" if selector.kind == "id" else "label", selector.value, relation)
    for way, anchor in selector.relations:
        yield from _selector_names(anchor, way)


def short_id(text: str) -> str:
    return re.sub(r"^(?:[@#]|id[:=])|^.*:id/", "", text)


def tokens_for(name: Name, tokens: Sequence[Token]) -> list[Token]:
    if name.kind == "id":
        return [
            each for at, each in enumerate(tokens) if _gives_id(tokens, at, short_id(name.text))
        ]
    if name.kind in ("app", "link"):
        return [each for each in tokens if each.text.strip("<>") == name.text]
    if name.kind == "value":
        runs = [run for run in verbatim_runs(name.text, tokens) if _is_whole_value(run, tokens)]
    else:
        runs = [run for run in runs_of(name.text, tokens) if _is_whole_label(run, tokens)]
        runs += [[each] for each in tokens if _is_selector_for(each, name.text)]
    return [token for run in runs for token in run] or _variable(name.text, tokens)


def _gives_id(tokens: Sequence[Token], at: int, wanted: str) -> bool:
    token = tokens[at]
    if short_id(token.text) != wanted:
        return False
    if token.form not in (Form.WORD, Form.QUOTED) or re.fullmatch(_ID_SHAPED, token.text):
        return True
    before = outline(tokens[max(0, at - 2) : at])
    return bool(pattern(r"(?:<naming>(?: :| is)?|\()$").search(before))


def _is_selector_for(token: Token, label: str) -> bool:
    return token.is_literal and folded(re.sub("^(?:text|desc|class):", "", token.text)) == folded(
        label
    )


def _is_whole_label(run: Sequence[Token], tokens: Sequence[Token]) -> bool:
    """ "Create" is not the label in "Tap Create account", as "Cart" is in "the Cart total"."""
    start, end = tokens.index(run[0]), tokens.index(run[-1]) + 1
    if run[-1].form is not Form.WORD or end == len(tokens) or tokens[end].in_brackets:
        return True
    following = tokens[end]
    if not any(each.is_content or each.word in words("roles") for each in run):
        return following.form is Form.MARK or bool(
            pattern("button|tab|link|and|then|until|again|to|twice|is").match(following.word)
        )
    if following.form is not Form.WORD or following.is_name or following.start > run[-1].end + 1:
        return True
    if not following.is_content:
        return not (
            end + 1 == len(tokens) and following.word in ("in", "out", "next", "all", "later")
        )
    has_article = pattern(r"(?:the|an?|its|your)(?: \S*[^s ]){0,2}$").search(
        outline(tokens[max(0, start - 3) : start])
    )
    is_more = not pattern("<predicate>|<absent>|<any-state>|<place>|<tail>").match(
        outline(tokens[end : end + 2])
    )
    return not is_more or (bool(has_article) and run[-1].word not in words("function"))


def _is_whole_value(run: Sequence[Token], tokens: Sequence[Token]) -> bool:
    """ "A valid password" describes a value, and is none."""
    if all(token.form is not Form.WORD for token in run):
        return True
    start, end = tokens.index(run[0]), tokens.index(run[-1]) + 1
    before, after = tokens[max(0, start - 1) : start], tokens[end : end + 1]
    return not (
        pattern("<unspecified>|the|my").match(outline(before))
        or (cue("unspecified").match(outline(run)) and len(run) <= 3)
        or any(each.is_content and not each.is_literal for each in after)
    )


def _variable(text: str, tokens: Sequence[Token]) -> list[Token]:
    """A placeholder that the prose calls by its name, as "$PASSWORD" or "the saved total"."""
    whole = PLACEHOLDER.fullmatch(text)
    if not whole:
        return []
    space, _, variable = whole[1].strip().partition(".")
    if space == "ctx":
        bare = (each for each in tokens if "{{" not in each.text)
        return [each for each in bare if stems(each.text) and stems(each.text) <= stems(variable)]
    spelt = rf"(?:\$\{{?(?:\w+\.)?(?i:{re.escape(variable)})\}}?|{re.escape(variable)})"
    return [each for each in tokens if variable and re.fullmatch(spelt, each.text)]
