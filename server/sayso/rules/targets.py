"""A phrase that names an element, as a selector."""

import re
from dataclasses import replace
from enum import Enum, auto

from sayso.grammar_files import word_list
from sayso.plan.selectors import RELATIONS, Selector, parse_selector
from sayso.rules.meaning import Unclear
from sayso.rules.patterns import Match
from sayso.rules.reading import Reading

_PARTICLES = word_list("particles")
_VERBS_WITH_PARTICLES = word_list("verbs_with_particles")
_NOT_LABELS = word_list("not_labels")
_LOOKS_LIKE_AN_ID = re.compile(r"@\S+|[a-z][a-z0-9]*(?:[_.:/][\w.:/]+|[A-Z]\w*)")
_CONTROLS = ("field", "switch", "control", "bar")


class Use(Enum):
    """How much a label without quotes may be trusted."""

    ACTION = auto()
    PRESENCE = auto()
    # An absence or a condition on words that are not on the screen would hold on any screen.
    STRICT = auto()


def read_target(reading: Reading, match: Match, use: Use) -> Selector:
    selector = _pronoun(reading, match) if match.has("it") else _named(reading, match, use)
    if ordinal := _ordinal(reading, match, selector):
        selector = replace(selector, index=int(ordinal))
    selector = placed(reading, match, selector)
    if not match.has("it"):
        reading.mentioned.append(selector)
    if any(match.has(relation) for relation in (*RELATIONS, "unchecked")):
        reading.mentioned.append(None)
    return modified(match, selector, [(state.value, "true") for state in match.all("state")])


def placed(reading: Reading, match: Match, selector: Selector) -> Selector:
    """With the places that the match names, such as `below "Milk"`."""
    for place in match.all("unchecked"):
        if reading.words(place).lower() not in ("the screen", "the page"):
            reading.unchecked_scopes.append(place)
    modifiers = []
    for relation in RELATIONS:
        for anchor in match.all(relation):
            named = _named(reading, anchor, Use.STRICT)
            if ordinal := _ordinal(reading, anchor, named):
                named = replace(named, index=int(ordinal))
            modifiers.append((str(relation), str(named)))
    return modified(match, selector, modifiers)


def modified(match: Match, selector: Selector, modifiers: list[tuple[str, str]]) -> Selector:
    try:
        return selector.modified(modifiers)
    except ValueError as error:
        raise Unclear(match.start, match.end, str(error)) from error


def _pronoun(reading: Reading, match: Match) -> Selector:
    if reading.mentioned:
        referent = reading.referent()
    else:
        referent, reading.borrowed = reading.context.referent, match
    if referent is None:
        raise unclear_pronoun(reading, match)
    return referent


def unclear_pronoun(reading: Reading, match: Match) -> Unclear:
    reason = f"it is not clear what {reading.quote(match)} means here; name it"
    return Unclear(match.start, match.end, reason)


def _ordinal(reading: Reading, match: Match, selector: Selector) -> str | None:
    ordinal, about = match.get("ordinal"), match.text("about")
    if ordinal is None:
        return None
    # "The first name field (`first_name`)" counts nothing.
    is_part_of_the_name = about and (
        about.lower().startswith("name") or reading.words(ordinal).lower() in selector.value.lower()
    )
    return None if is_part_of_the_name else ordinal.value


def _named(reading: Reading, match: Match, use: Use) -> Selector:
    if (identifier := _id(reading, match)) is not None:
        selector = Selector("id", identifier.removeprefix("@"))
    elif (description := match.text("desc")) is not None:
        selector = Selector("desc", description)
    elif code := match.get("code"):
        selector = _backticked(code)
    elif (label := match.text("label")) is not None:
        selector = Selector("text", label)
    else:
        selector = Selector("text", _unquoted_label(reading, match, use))
    if not selector.value.strip():
        raise Unclear(match.start, match.end, "the quotes are empty; put the label between them")
    if about := match.get("about"):
        _check_description(reading, about, is_of_an_id=selector.kind == "id")
    return replace(selector, contains=match.has("contains"))


def _check_description(reading: Reading, about: Match, *, is_of_an_id: bool) -> None:
    words = about.value.lower().split()
    positions = {"top", "bottom", "first", "last", "next", "previous", "all", "empty"}
    counts = any(word[0].isdigit() for word in words)
    if counts or (not is_of_an_id and positions & set(words)):
        reason = f"{reading.quote(about)} gives a count, a position or a state that would be lost"
        raise Unclear(about.start, about.end, reason, example='Tap the second "Add".')


def _id(reading: Reading, match: Match) -> str | None:
    guessed = match.get("guessed-id")
    if guessed is None:
        return match.text("id")
    name = f"{match.text('about') or ''} {match.text('label') or ''}".lower()
    if _LOOKS_LIKE_AN_ID.fullmatch(guessed.value) or guessed.value in name.split():
        return guessed.value
    reason = f"{reading.quote(guessed)} may be an id or an aside; an id goes in backticks"
    raise Unclear(guessed.start, guessed.end, reason, example="Tap the Save button (`save`).")


def _backticked(code: Match) -> Selector:
    text = code.value
    if re.match(r"@\S+$|(?:id|text|desc|class):", text):
        try:
            return parse_selector(text)
        except ValueError as error:
            raise Unclear(code.start, code.end, str(error)) from error
    is_id = text[:1].islower() and len(text.split()) == 1
    return Selector("id" if is_id else "text", text)


def _unquoted_label(reading: Reading, match: Match, use: Use) -> str:
    [words] = match.all("words")
    role = match.text("role")
    if role == "screen":
        reason = "a screen's name is not known to be on the screen; quote a label that is"
        raise Unclear(match.start, match.end, reason, example='Verify "Your library" is visible.')
    if use is Use.STRICT:
        reason = "a condition or a check for absence needs a quoted label or an id"
    elif _is_a_label(reading, match, words, use):
        return words.value
    else:
        reason = (
            f"{reading.quote(words)} may describe a thing and not be its label; quote the label"
        )
    raise Unclear(words.start, words.end, reason, instead=f'"{words.value}"')


def _is_a_label(reading: Reading, match: Match, words: Match, use: Use) -> bool:
    role = match.text("role")
    parts = words.value.split()
    # The capital of a sentence's first word says nothing.
    is_capitalised = not parts[0][0].islower() and words.start > 0
    article = reading.tokens[match.start].key if match.has("article") else ""
    if article in ("a", "an") and use is Use.ACTION:
        return False
    if parts[-1].lower() in _NOT_LABELS and (parts[-1].islower() or words.start == 0):
        return False
    if role in _CONTROLS:
        return True
    particles = [at for at, part in enumerate(parts) if part in _PARTICLES]
    if any(
        at != len(parts) - 1 or parts[at - 1].lower() not in _VERBS_WITH_PARTICLES
        for at in particles
    ):
        return False
    if role is not None or article:
        return is_capitalised and role != "area" and (role is not None or use is Use.ACTION)
    return is_capitalised or use is Use.ACTION
