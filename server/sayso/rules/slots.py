"""The parts of a sentence that are not fixed words: labels, numbers, ids, a purpose tail."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence

from sayso.grammar_files import word_list
from sayso.plan import values
from sayso.prose.lexicon import FUNCTION_WORDS, UI_VERBS, VERBS, third_person
from sayso.rules.patterns import Slot
from sayso.rules.tokens import Token, TokenKind

Found = Iterator[tuple[int, str]]

STRUCTURE_WORDS = word_list("structure_words")
_LONE_LABELS = word_list("lone_labels")
_PARTICLES = word_list("particles")
_NOT_ADVERBS = word_list("not_adverbs")
_VALUE_NOUNS = word_list("value_nouns")
_NAMING_WORDS = word_list("naming_words")
_NOT_IN_ASIDES = word_list("not_in_asides") | STRUCTURE_WORDS
_ACTS = frozenset(map(third_person, VERBS))

_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve"
_NUMBER_WORDS = {word: value for value, word in enumerate(_NUMBERS.split())}
_NUMBER_WORDS |= {"fifteen": 15, "twenty": 20, "thirty": 30, "sixty": 60}
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
ORDINAL_WORDS = {word: index for index, word in enumerate(_ORDINALS.split())} | {"last": -1}
_UNITS = {
    **dict.fromkeys(("ms", "millisecond", "milliseconds"), "ms"),
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), "s"),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), "m"),
}
_AMOUNT = re.compile(r"([0-9]{1,7}(?:\.[0-9]{1,3})?)([a-z]*)")
_LONGEST_LABEL = 5
_LONGEST_ASIDE = 16


def _one(read: Callable[[Token], str | None]) -> Slot:
    """A slot of one token."""

    def slot(tokens: Sequence[Token], at: int) -> Found:
        if at < len(tokens) and (value := read(tokens[at])) is not None:
            yield at + 1, value

    return slot


def _of_kind(kind: TokenKind) -> Slot:
    return _one(lambda token: token.text if token.kind is kind else None)


def _passing(check: Callable[[str], object]) -> Slot:
    """One token, with or without quotes, that the check takes or that a placeholder will fill."""

    def read(token: Token) -> str | None:
        try:
            check(token.text.strip("<>"))
        except ValueError:
            return None
        return token.text.strip("<>")

    return _one(read)


def _runs(
    tokens: Sequence[Token], at: int, longest: int, fits: Callable[[Token], bool]
) -> Iterator[Sequence[Token]]:
    """Each run of fitting tokens that starts here, shortest first."""
    for end in range(at + 1, min(at + longest, len(tokens)) + 1):
        if not fits(tokens[end - 1]):
            return
        yield tokens[at:end]


def _joined(run: Sequence[Token]) -> str:
    return " ".join(token.text for token in run)


def _is_plain_word(token: Token) -> bool:
    is_adverb = token.text.islower() and token.key.endswith("ly") and token.key not in _NOT_ADVERBS
    is_syntax = token.key[:1] in "<$@" or token.key.endswith(("?", "'s")) or token.key in "-–—→"
    return token.kind is TokenKind.WORD and not (
        is_adverb or is_syntax or token.key in STRUCTURE_WORDS
    )


def _is_function_word(token: Token) -> bool:
    """Lower case, or in a sentence that is all capitals and so gives no sign."""
    return token.key in FUNCTION_WORDS and not token.text.istitle()


def _label_words(tokens: Sequence[Token], at: int) -> Found:
    """A label without quotes. Whether its particles belong to it is judged with its role."""

    def fits(token: Token) -> bool:
        is_allowed = token.key in _PARTICLES or not _is_function_word(token)
        return _is_plain_word(token) and is_allowed

    first = tokens[at] if at < len(tokens) else None
    if first is None or first.key in ("the", "a", "an") or first.text in _PARTICLES:
        return
    if first.key in _LONE_LABELS:
        yield at + 1, first.text
    if first.key in ("first", "last") and [token.key for token in tokens[at + 1 : at + 2]] == [
        "name"
    ]:
        yield at + 2, _joined(tokens[at : at + 2])
    for run in _runs(tokens, at, _LONGEST_LABEL, fits):
        yield at + len(run), _joined(run)


def _describing_words(tokens: Sequence[Token], at: int) -> Found:
    """What the author calls a thing that an id or a quoted label then names."""

    def fits(token: Token) -> bool:
        is_allowed = token.key in _NAMING_WORDS or not _is_function_word(token)
        return _is_plain_word(token) and is_allowed and token.key not in ("the", "a", "an")

    for run in _runs(tokens, at, _LONGEST_LABEL, fits):
        if run[0].text not in _PARTICLES:
            yield at + len(run), _joined(run)


def _plain_value(tokens: Sequence[Token], at: int) -> Found:
    """A value without quotes that could not be a description of one: ada@example.com, Ada, 42."""

    def fits(token: Token) -> bool:
        return _is_plain_word(token) and token.key not in FUNCTION_WORDS | _VALUE_NOUNS

    for run in _runs(tokens, at, 3, fits):
        ends_literally = re.search(r"[\d@]", run[-1].text) and not run[0].text[0].isdigit()
        is_a_name = all(token.text.istitle() for token in run)
        if ends_literally or is_a_name or (len(run) == 1 and run[0].text[0].isdigit()):
            yield at + len(run), _joined(run)


def _aside(tokens: Sequence[Token], at: int) -> Found:
    """Words that explain, with no action, check, condition or count among them."""

    def fits(token: Token) -> bool:
        is_word = token.kind is TokenKind.WORD and not token.key[0].isdigit()
        return is_word and token.key not in _NOT_IN_ASIDES and token.key not in _NUMBER_WORDS

    for run in _runs(tokens, at, _LONGEST_ASIDE, fits):
        yield at + len(run), ""


def _purpose(tokens: Sequence[Token], at: int) -> Found:
    """What follows "to" in "to open the menu". It may name the place that opens."""
    if at >= len(tokens) or tokens[at].key not in VERBS or tokens[at].key in _NOT_IN_ASIDES:
        return
    ends = [at + 1, *(end for end, _ in _aside(tokens, at + 1))]
    yield from ((end, "") for end in ends)
    last = ends[-1]
    if last < len(tokens) and tokens[last].kind is TokenKind.QUOTED and tokens[at].key in _GOING:
        yield from ((end, "named") for end in (last + 1, *(e for e, _ in _aside(tokens, last + 1))))


_GOING = frozenset({"open", "close", "dismiss", "go", "return", "reach", "leave", "navigate"})


def _name_of_actor(tokens: Sequence[Token], at: int) -> Found:
    """The Ada of `When Ada taps "Save"`."""
    if at + 1 < len(tokens) and tokens[at].text.istitle() and tokens[at].kind is TokenKind.WORD:
        is_name = tokens[at].key not in FUNCTION_WORDS and tokens[at].key not in UI_VERBS
        if at > 0 and is_name and tokens[at + 1].key in _ACTS | {"should"}:
            yield at + 1, ""


def _duration(tokens: Sequence[Token], at: int) -> Found:
    keys = [token.key for token in tokens[at : at + 3]]
    if keys == ["half", "a", "second"]:
        yield at + 3, "500ms"
    if not keys:
        return
    written = _AMOUNT.fullmatch(keys[0])
    if written and written[2] in _UNITS:
        yield at + 1, written[1] + _UNITS[written[2]]
    elif len(keys) > 1 and keys[1] in _UNITS:
        if written and not written[2]:
            yield at + 2, written[1] + _UNITS[keys[1]]
        elif keys[0] in _NUMBER_WORDS or keys[0] == "a":
            yield at + 2, f"{_NUMBER_WORDS.get(keys[0], 1)}{_UNITS[keys[1]]}"
        elif tokens[at].kind is TokenKind.PLACEHOLDER:
            yield at + 2, tokens[at].text + _UNITS[keys[1]]


def _count(token: Token) -> str | None:
    if token.key in _NUMBER_WORDS:
        return str(_NUMBER_WORDS[token.key])
    return token.key if re.fullmatch(r"[0-9]{1,6}", token.key) else None


def _ordinal(token: Token) -> str | None:
    if token.key in ORDINAL_WORDS:
        return str(ORDINAL_WORDS[token.key])
    written = re.fullmatch(r"([1-9][0-9]{0,3})(?:st|nd|rd|th)", token.key)
    return written and str(int(written[1]) - 1)


def _key(tokens: Sequence[Token], at: int) -> Found:
    for run in _runs(tokens, at, 3, lambda token: token.kind is not TokenKind.MARK):
        try:
            name = values.key_name(_joined(run))
        except ValueError:
            continue
        # "The 5 key" is a key of the app's keypad, and not the key with code 5.
        if not name.isdigit():
            yield at + len(run), name


def _hardware_key(tokens: Sequence[Token], at: int) -> Found:
    """A key that no button on a screen is likely to be named after."""
    for end, name in _key(tokens, at):
        if tokens[at].key and (name.startswith("volume_") or tokens[at].key in _KEYS_ONLY):
            yield end, name


_KEYS_ONLY = frozenset({"tab", "escape", "esc", "backspace"})


def _permission_name(tokens: Sequence[Token], at: int) -> Found:
    for run in _runs(tokens, at, 2, lambda token: token.kind is not TokenKind.MARK):
        name = _joined(run).lower().replace(" ", "-")
        for candidate in (name, name + "s"):
            if candidate in values.PERMISSIONS:
                yield at + len(run), candidate
    if at < len(tokens) and re.fullmatch(r"[\w.]+\.[A-Z_]+|[A-Z]+_[A-Z_]+", tokens[at].text):
        yield at + 1, tokens[at].text


def _or_placeholder(slot: Slot) -> Slot:
    def either(tokens: Sequence[Token], at: int) -> Found:
        if at < len(tokens) and tokens[at].text.startswith("{{"):
            yield at + 1, tokens[at].text
        else:
            yield from slot(tokens, at)

    return either


def _end(tokens: Sequence[Token], at: int) -> Found:
    if at == len(tokens):
        yield at, ""


SLOTS: Mapping[str, Slot] = {
    "quoted": _of_kind(TokenKind.QUOTED),
    "code": _of_kind(TokenKind.CODE),
    "placeholder": _of_kind(TokenKind.PLACEHOLDER),
    "name": _one(lambda token: None if token.kind is TokenKind.MARK else token.text),
    "label-words": _label_words,
    "describing-words": _describing_words,
    "plain-value": _plain_value,
    "value-noun": _one(lambda token: "" if token.key in _VALUE_NOUNS else None),
    "number-word": _one(lambda token: token.text if re.fullmatch(r"[\d.,]+", token.key) else None),
    "aside": _aside,
    "purpose": _purpose,
    "name-of-actor": _name_of_actor,
    "duration": _duration,
    "count": _one(_count),
    "ordinal": _one(_ordinal),
    "direction": _one(lambda token: token.key if token.key in values.DIRECTIONS else None),
    "key": _key,
    "hardware-key": _hardware_key,
    "permission-name": _permission_name,
    "app-id": _or_placeholder(_passing(values.check_app_id)),
    "url": _passing(values.check_url),
    "link-placeholder": _or_placeholder(_passing(values.check_url)),
    "end": _end,
}
