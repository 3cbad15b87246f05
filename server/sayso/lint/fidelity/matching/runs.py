"""Finds a label or a value among a sentence's tokens."""

from collections.abc import Iterator, Sequence

from sayso.lint.fidelity.english.tokens import Form, Token, folded, number_of, squashed, stem


def runs_of(label: str, tokens: Sequence[Token]) -> Iterator[list[Token]]:
    """Each quoted text that is the label, and each run of bare words that spells it."""
    exact, wanted = folded(label), squashed(label)
    for at, token in enumerate(tokens):
        if token.form in (Form.QUOTED, Form.CODE):
            if token.word == exact:
                yield [token]
        elif (token.form is not Form.MARK or token.text == exact) and (
            run := _spelling(wanted, tokens, at)
        ):
            yield run


def _spelling(wanted: str, tokens: Sequence[Token], start: int) -> list[Token]:
    spelt = ""
    for end in range(start, len(tokens)):
        token = tokens[end]
        if token.form in (Form.QUOTED, Form.CODE):
            break
        is_skipped = token.form is Form.MARK and spelt and not wanted.startswith(spelt + token.text)
        spelt += "" if is_skipped else squashed(token.text)
        is_inflected = token.form is Form.WORD and spelt[:3] == wanted[:3] and not token.is_name
        if (
            spelt == wanted
            or (is_inflected and stem(spelt) == stem(wanted))
            or (end == start and wanted.isdigit() and str(number_of(token)) == wanted)
        ):
            return list(tokens[start : end + 1])
        if not wanted.startswith(spelt):
            break
    return []


def verbatim_runs(value: str, tokens: Sequence[Token]) -> Iterator[list[Token]]:
    """As `runs_of`, for what is typed, where case and every mark count."""
    wanted = _spaceless(value)
    for at, token in enumerate(tokens):
        if token.form in (Form.QUOTED, Form.CODE):
            is_same = token.text == value or ("{{" in value and _spaceless(token.text) == wanted)
            # American usage puts the sentence's own comma or full stop inside the quotes.
            closes = token.text[:-1] == value and token.text[-1] in (
                "," if at + 1 < len(tokens) else "."
            )
            if is_same or closes:
                yield [token]
            continue
        spelt = ""
        for end in range(at, len(tokens)):
            spelt += _spaceless(tokens[end].text)
            if spelt == wanted or (end == at and str(number_of(token)) == value):
                yield list(tokens[at : end + 1])
            if spelt == wanted or not wanted.startswith(spelt):
                break


def _spaceless(text: str) -> str:
    return "".join(text.split())
