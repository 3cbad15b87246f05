"""For a sentence that stays open: the reason, and a wording that would compile."""

import re
from collections.abc import Iterator, Sequence

from sayso.prose.lexicon import FUNCTION_WORDS, UI_VERBS, VERBS
from sayso.rules.grammar import MAX_TOKENS, grammar, parse
from sayso.rules.meaning import Context, Open, Remark, Unclear
from sayso.rules.slots import STRUCTURE_WORDS
from sayso.rules.tokens import Token, TokenKind, tokenize
from sayso.rules.understand import characters, understand
from sayso.wording import nearest_word

_CLOSERS = {"“": "”", "‘": "’", "«": "»", "„": "“", "「": "」"}
_LONGEST_QUOTATION = 60
_MOST_TRIES = 6


def advise(sentence: str, context: Context, unclear: Unclear) -> Open:
    tokens = parse(sentence).tokens
    start, end = characters(tokens, unclear.start, unclear.end)
    words = sentence[start:end]
    if len(words) > _LONGEST_QUOTATION:
        words = words[:_LONGEST_QUOTATION] + "…"
    is_whole = unclear.start == 0 and unclear.end == len(tokens)
    reason = Remark(
        *((0, len(sentence)) if is_whole else (start, end)),
        unclear.reason or f"“{words}” is not understood here",
    )
    if len(tokens) <= MAX_TOKENS:
        rewrites = _rewrites(sentence, tokens, unclear)
        for _, rewrite in zip(range(_MOST_TRIES), rewrites, strict=False):
            if _compiles(rewrite, context):
                return Open(reason, rewrite, is_rewrite=True)
    return Open(reason, unclear.example or _nearest_example(tokens, unclear.start))


def _compiles(sentence: str, context: Context) -> bool:
    try:
        return not understand(sentence, context).takes_nested_list
    except Unclear:
        return False


def _rewrites(sentence: str, tokens: Sequence[Token], unclear: Unclear) -> Iterator[str]:
    """Mendings that keep every word of the sentence, so that none drops an action."""

    def replaced(start: int, end: int, text: str) -> str:
        first, last = characters(tokens, start, end)
        return sentence[:first] + text + sentence[last:]

    if unclear.instead:
        yield replaced(unclear.start, unclear.end, unclear.instead)
    if parse(sentence).match is not None:
        return
    for token in tokens:
        if token.kind is TokenKind.UNCLOSED_QUOTE:
            end = tokens[-1].end
            yield sentence[:end] + _CLOSERS.get(token.text, token.text) + sentence[end:]
            return
    for at in sorted({0, min(unclear.start, len(tokens) - 1)}) if tokens else ():
        if word := _respelt(tokens[at], is_first=at == 0):
            yield replaced(at, at + 1, word)
    yield from (replaced(at, end, f'"{text}"') for at, end, text in _unquoted(sentence, tokens))


def _respelt(token: Token, *, is_first: bool) -> str | None:
    vocabulary = grammar().vocabulary
    if token.kind is not TokenKind.WORD or token.key in vocabulary or token.key in VERBS:
        return None
    known = UI_VERBS if is_first else vocabulary
    anagram = next((word for word in sorted(known) if sorted(word) == sorted(token.key)), None)
    word = anagram or nearest_word(token.key, sorted(known), cutoff=0.75)
    return word and (word.capitalize() if token.text.istitle() else word)


def _unquoted(sentence: str, tokens: Sequence[Token]) -> Iterator[tuple[int, int, str]]:
    """Runs of words after the verb that could be a label or a value in need of quotes."""
    start = 2 if len(tokens) > 2 and tokens[1].key in ("on", "that", "for", "to") else 1
    if start >= len(tokens) or tokens[start].text in FUNCTION_WORDS:
        return
    for end in range(start + 1, len(tokens) + 1):
        if tokens[end - 1].kind is not TokenKind.WORD or tokens[end - 1].key in STRUCTURE_WORDS:
            return
        if end == len(tokens) or tokens[end].key in ("into", "is", "in", "appears", ","):
            yield start, end, sentence[tokens[start].start : tokens[end - 1].end]


def _nearest_example(tokens: Sequence[Token], trouble: int) -> str:
    """The example that shares most with the sentence, above all with its first word."""
    keys = [token.key for token in tokens[:MAX_TOKENS]]
    telling = {key for key in keys if re.fullmatch(r"[a-z-]+", key)} - {"the", "a", "an"}

    def likeness(example: str) -> tuple[int, int]:
        words = [token.key for token in tokenize(example)]
        same_start = words[0] in keys[:1] + keys[trouble : trouble + 1]
        return 2 * same_start + len(telling & set(words)), -len(words)

    examples = [example for form in grammar().forms for example in form.examples]
    best = max(examples, key=likeness)
    return best if likeness(best)[0] else 'Tap "Sign in".'
