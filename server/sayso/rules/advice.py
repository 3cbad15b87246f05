"""For a sentence that stays open: the reason, and wordings that would compile."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from sayso.plan.gate import TOO_DEEP
from sayso.prose.lexicon import FUNCTION_WORDS, UI_VERBS, VERBS
from sayso.rules.examples import nearest_example
from sayso.rules.free_words import FIELD_NOUNS, VALUE_NOUNS, is_plain_word
from sayso.rules.grammar import MAX_TOKENS, grammar, parse
from sayso.rules.meaning import Context, Open, Remark, Unclear
from sayso.rules.tokens import Token, TokenKind, characters
from sayso.rules.understand import understand
from sayso.wording import nearest_word

_CLOSERS = {"“": "”", "‘": "’", "«": "»", "„": "“", "「": "」"}
_BEFORE_A_LABEL = frozenset({"on", "that", "for", "to", "the"})
_AFTER_A_LABEL = frozenset({"into", "is", "in", "appears", "should", "button", "field", "tab", ","})
_NOT_VALUES = FIELD_NOUNS | VALUE_NOUNS | FUNCTION_WORDS
_LONGEST_QUOTATION = 60
_MOST_TRIES = 5


def advise(sentence: str, context: Context, unclear: Unclear) -> Open:
    tokens, match, _ = parse(sentence)
    near_miss = None if match else _near_miss(sentence)
    unclear, mended = near_miss or (unclear, unclear)
    start, end = characters(tokens, unclear.start, unclear.end)
    words = sentence[start:end]
    if len(words) > _LONGEST_QUOTATION:
        words = words[:_LONGEST_QUOTATION] + "…"
    is_whole = unclear.start == 0 and unclear.end == len(tokens)
    reason = Remark(
        *((0, len(sentence)) if is_whole else (start, end)),
        unclear.reason or f"“{words}” is not understood here",
    )
    candidates = [
        _replaced(sentence, tokens, mended.start, mended.end, text) for text in mended.instead
    ]
    if not (match or near_miss) and len(tokens) <= MAX_TOKENS:
        candidates += islice(_guesses(sentence, tokens, unclear.start), _MOST_TRIES)
    rewrites = (each for each in candidates if _compiles(each, context))
    if first := next(rewrites, None):
        others = tuple(rewrites) if mended.instead else ()
        return Open(reason, first, is_rewrite=True, other_rewrites=others)
    example = unclear.example or nearest_example(tokens[:MAX_TOKENS], unclear.start)
    return Open(reason, example, is_too_deep=unclear.reason == TOO_DEEP)


def _near_miss(sentence: str) -> tuple[Unclear, Unclear] | None:
    """The words at fault, and the clause with what could stand in its place."""
    tokens, match, _ = parse(sentence, "sentence-with-near-miss")
    if match is None:
        return None
    [clause] = match.all("near-miss")
    form = grammar().near_misses[int(clause.all("form")[0].value)]

    def written(key: re.Match[str]) -> str:
        [kept, *_] = clause.all(key[1])
        return sentence[slice(*characters(tokens, kept.start, kept.end))]

    instead = tuple(re.sub(r"\{(\w+)\}", written, rewrite) for rewrite in form.rewrites)
    at = clause.get("at") or clause
    return (
        Unclear(at.start, at.end, form.reason, example="".join(form.examples[:1])),
        Unclear(clause.start, clause.end, form.reason, instead=instead),
    )


def _compiles(sentence: str, context: Context) -> bool:
    try:
        return not understand(sentence, context).takes_nested_list
    except Unclear:
        return False


def _replaced(sentence: str, tokens: Sequence[Token], start: int, end: int, text: str) -> str:
    first, last = characters(tokens, start, end)
    if start == 0 and sentence[first].isupper():
        text = text[:1].upper() + text[1:]
    return sentence[:first] + text + (sentence[last:] if text else sentence[last:].lstrip())


def _guesses(sentence: str, tokens: Sequence[Token], trouble: int) -> Iterator[str]:
    """Mendings that keep every word of the sentence, so that none drops an action."""
    for token in tokens:
        if token.kind is TokenKind.UNCLOSED_QUOTE:
            end = tokens[-1].end
            yield sentence[:end] + _CLOSERS.get(token.text, token.text) + sentence[end:]
            return
    for at in sorted({0, min(trouble, len(tokens) - 1)}) if tokens else ():
        if word := _respelt(tokens[at], is_first=at == 0):
            yield _replaced(sentence, tokens, at, at + 1, word)
    for start, end in _runs_to_quote(tokens):
        words = sentence[slice(*characters(tokens, start, end))]
        yield _replaced(sentence, tokens, start, end, f'"{words}"')


def _respelt(token: Token, *, is_first: bool) -> str | None:
    vocabulary = grammar().vocabulary
    if token.kind is not TokenKind.WORD or token.key in vocabulary or token.key in VERBS:
        return None
    # A slip keeps the first letter, and "unclickable" is no slip for "clickable".
    known = sorted(
        word
        for word in (UI_VERBS if is_first else vocabulary)
        if word[0] == token.key[0] and abs(len(word) - len(token.key)) < 2
    )
    letters = sorted(token.key)
    anagram = next((word for word in known if sorted(word) == letters), None)
    word = anagram or nearest_word(token.key, known, cutoff=0.75)
    return word and (word.capitalize() if token.text.istitle() else word)


def _runs_to_quote(tokens: Sequence[Token]) -> Iterator[tuple[int, int]]:
    """Words after the verb that look like a label or a value, and not like a description of one."""
    verb = next((at for at, token in enumerate(tokens) if _is_a_ui_verb(token.key)), 0)
    start = verb + 1
    while start < len(tokens) and tokens[start].text in _BEFORE_A_LABEL:
        start += 1
    types = bool(tokens) and tokens[verb].key.startswith(("type", "enter", "input"))
    if start >= len(tokens) or (tokens[start].text.islower() and not types):
        return
    for end in range(start + 1, len(tokens) + 1):
        last = tokens[end - 1]
        if not (is_plain_word(last) or _joins_a_title(tokens, end - 1)):
            return
        if types and last.key in _NOT_VALUES:
            return
        if end == len(tokens) or tokens[end].text in _AFTER_A_LABEL:
            yield start, end


def _joins_a_title(tokens: Sequence[Token], at: int) -> bool:
    """The "and" of Terms and Conditions."""
    after = tokens[at + 1 : at + 2]
    return tokens[at].key == "and" and any(t.text.istitle() and t.key not in VERBS for t in after)


def _is_a_ui_verb(key: str) -> bool:
    return key in UI_VERBS or key.removesuffix("s") in UI_VERBS
