"""The things that a clause names, each of which a faithful plan names too."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from sayso.lint.fidelity.english.lexicon import cue, pattern, table, words
from sayso.lint.fidelity.english.tokens import Form, Token, is_multiplier, outline

_LONGEST_DESCRIPTION = 6


@dataclass(slots=True, eq=False)
class Mention:
    tokens: list[Token]
    # The id in brackets after it, or the words that an id stands for.
    aliases: list[Token] = field(default_factory=list)
    # The preposition that makes it a place, as in `below "Milk"`.
    place: str = ""
    # The few words before and after it.
    before: str = ""
    after: str = ""

    def __str__(self) -> str:
        return " ".join(token.text for token in self.tokens)

    @property
    def is_literal(self) -> bool:
        return self.tokens[0].is_literal

    @property
    def is_screen(self) -> bool:
        return bool(cue("screen").match(self.after))

    def is_a(self, kinds: str) -> bool:
        """Whether the word for its kind of element is one of these."""
        return bool(
            pattern(kinds).match(self.after) or pattern(kinds).search(outline(self.aliases))
        )

    def is_among(self, used: Collection[Token]) -> bool:
        return any(token in used for token in (*self.tokens, *self.aliases))


def mentions_in(tokens: Sequence[Token], verb: Token | None) -> list[Mention]:
    mentions: list[Mention] = []
    for at, token in enumerate(tokens):
        last = mentions[-1] if mentions else None
        if _is_given_id(tokens, at):
            described = _description(tokens, at, verb)
            if last and last.tokens[-1] in described and not _is_said(last):
                last.aliases += [token, *described]
            else:
                start = tokens.index(described[0]) if described else at
                mentions.append(_mention(tokens, start, at, verb, [token]))
                mentions[-1].aliases = [each for each in described if not each.is_literal]
        elif token.in_brackets:
            if last and token.is_literal and last.tokens[-1] in _description(tokens, at, verb):
                last.aliases += [] if _is_said(last) else [token]
        elif _is_named(tokens, at):
            if (
                last
                and last.tokens[-1] is tokens[at - 1]
                and not (last.is_literal or token.is_literal)
            ):
                last.tokens.append(token)
                last.after = _after(tokens, at)
            else:
                mentions.append(_mention(tokens, at, at, verb, [token]))
    return mentions


def _mention(
    tokens: Sequence[Token], start: int, end: int, verb: Token | None, named: list[Token]
) -> Mention:
    before = [each for each in tokens[max(0, start - 8) : start] if not each.in_brackets]
    place = _place(before, verb)
    return Mention(named, [], place, outline(before[-4:]), _after(tokens, end))


def _after(tokens: Sequence[Token], at: int) -> str:
    following = (each for each in tokens[at + 1 : at + 8] if not each.in_brackets)
    return outline(following, hide_names=False)


def _is_said(mention: Mention) -> bool:
    """Whether it is what an element reads, and so no mere name for that element."""
    return bool(pattern("(?:reads?|says?|equals?|contains?)$").search(mention.before))


def _is_named(tokens: Sequence[Token], at: int) -> bool:
    token = tokens[at]
    if token.form is Form.NUMBER:
        is_count = pattern("<laps>|more").match(outline(tokens[at + 1 : at + 2]))
        is_bound = pattern("(?:<limit>|step|of)$").search(outline(tokens[max(0, at - 3) : at]))
        return not is_count and not is_bound and not is_multiplier(token)
    if token.is_name:
        return token.word not in ("android", "ios", "iphone") and token.is_content
    return token.is_literal


def _is_given_id(tokens: Sequence[Token], at: int) -> bool:
    """As in "the email field (`email`)" or "the button with id submit"."""
    token = tokens[at]
    before = [each.word for each in tokens[max(0, at - 2) : at] if each.text != ":"]
    if token.form is Form.MARK or not before:
        return False
    if cue("naming").fullmatch(before[-1]) and token.word not in words("function"):
        return token.is_literal or (token.in_brackets and not token.is_name)
    is_alone = token.form is not Form.QUOTED or outline(tokens[at + 1 : at + 2]) == ")"
    return token.in_brackets and before[-1] == "(" and token.is_literal and is_alone


def _description(tokens: Sequence[Token], at: int, verb: Token | None) -> list[Token]:
    """The words before an id that say what it is."""
    found: list[Token] = []
    for token in reversed(tokens[max(0, at - 2 * _LONGEST_DESCRIPTION) : at]):
        is_glue = token.in_brackets or pattern("<naming>|with|whose|resource|test|:").match(
            token.word
        )
        if is_glue and not found:
            continue
        if token is verb or token.form is Form.MARK or token.in_brackets:
            break
        is_noun = outline(tokens[: tokens.index(token)][-1:]) == "the"
        if pattern("the|an?|into|for|that|and|<predicate>").match(outline([token])) and not is_noun:
            break
        if token.is_literal and pattern("(?:in|as|to) \\S+").match(outline(found)):
            break
        found.insert(0, token)
        if token.is_literal:
            break
    return found


def _place(before: Sequence[Token], verb: Token | None) -> str:
    if verb in before:
        before = before[before.index(verb) + 1 :]
        # "Tap on" and "wait for" lead to the thing itself.
        before = before[1:] if before and before[0].word in ("on", "for", "in", "at") else before
    describing = (
        r"(?: (?:the|an?|your|my))?(?: (?!<predicate>|with|to|and|which|<place>|§)\S+){0,3}$"
    )
    found = pattern(f"(<place>){describing}").search(outline(before))
    if not found or pattern("⏱ for").match(outline(before)[max(0, found.start() - 2) :]):
        return ""
    relations = table("relations").items()
    return next((name for name, says in relations if pattern(says).fullmatch(found[1])), found[1])


def is_alternative(mention: Mention) -> bool:
    """One of several that would each do."""
    return bool(
        pattern("(?:or|like)(?: the| an?)?$").search(mention.before)
        or pattern(r"(?:\S+ )?or").match(mention.after)
    )
