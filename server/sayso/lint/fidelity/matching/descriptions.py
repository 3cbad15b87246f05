"""The words that a test describes each id and label with, so that it can use those words later."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile

from sayso.lint.fidelity.english.clauses import Clause
from sayso.lint.fidelity.english.lexicon import cue, pattern
from sayso.lint.fidelity.english.mentions import Mention
from sayso.lint.fidelity.english.reading import Reading
from sayso.lint.fidelity.english.tokens import Form, Token, folded, outline, stems
from sayso.lint.fidelity.matching.naming import Name, short_id

# How many of the names that share a word are weighed against each other.
_RIVALS = 20
_ENDS_A_PHRASE = "<predicate>|<place>|<filler>|§|to|with|that|until|if|or|no"
_Key = tuple[str, str]


class Descriptions:
    def __init__(self, readings: Sequence[Reading]) -> None:
        self._stems: dict[_Key, set[str]] = defaultdict(set)
        # Every word, even those such as "menu" that say little alone.
        self._words: dict[_Key, set[str]] = defaultdict(set)
        self._ids_by_stem: dict[str, list[_Key]] = defaultdict(list)
        for mention in (m for each in readings for clause in each.clauses for m in clause.mentions):
            self._add(mention)

    def _add(self, mention: Mention) -> None:
        tokens = (*mention.tokens, *mention.aliases)
        said = {word for token in tokens for word in stems(token.text)}
        said |= {token.word for token in tokens if token.form is Form.QUOTED}
        lead_in = re.search(r"\b(?:the|an?) ([^§]*)$", mention.before)
        around = [*(lead_in[1].split() if lead_in else ()), *mention.after.split()[:1]]
        for token in tokens:
            if token.form is Form.QUOTED:
                key = ("label", token.word)
                self._stems[key] |= said | stems(" ".join(around))
            elif _may_be_id(token) or (token is mention.tokens[0] and mention.aliases):
                key = ("id", short_id(token.text))
                for word in said - self._stems[key]:
                    self._ids_by_stem[word].append(key)
                self._stems[key] |= said
            else:
                continue
            self._words[key] |= {*around, *(each.word for each in mention.aliases)}

    def knows(self, name: Name) -> bool:
        return _key(name) in self._words

    def words_for(self, name: Name, clause: Clause, free: Sequence[Token]) -> list[Token]:
        """Those of `free` that stand for a name given elsewhere."""
        if not self.knows(name):
            return []
        key = _key(name)
        # Words with an id of their own beside them stand for that id.
        taken = {token for mention in clause.mentions for token in mention.aliases}
        for phrase in filter(taken.isdisjoint, _noun_phrases(free)):
            said = {word for token in phrase for word in stems(token.text)}
            is_like = name.kind == "label" and clause.is_claim and said and said <= self._stems[key]
            if is_like or {token.word for token in phrase} <= self._words[key]:
                return phrase
        if name.kind != "id" or any(_is_another_id(each, free, name) for each in clause.mentions):
            return []
        return self._best_words(key, clause, free)

    def _best_words(self, key: _Key, clause: Clause, free: Sequence[Token]) -> list[Token]:
        """The words that it shares with the clause, unless another id shares more."""
        known = self._stems[key]
        said = {
            token: {token.word} if token.form is Form.QUOTED else stems(token.text)
            for token in free
            if token is not clause.verb or clause.intent.name == "vague"
        }
        everything = set[str]().union(*said.values())
        rivals = {each for word in everything for each in self._ids_by_stem[word][-_RIVALS:]}
        if any(self._stems[rival] & everything > known & everything for rival in rivals):
            return []
        return [token for token, its_words in said.items() if its_words & known]


def _key(name: Name) -> _Key:
    return name.kind, short_id(name.text) if name.kind == "id" else folded(name.text)


def _noun_phrases(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    """Each "the …" in plain words that does not lead up to a name, and each name of a screen."""
    for at, token in enumerate(tokens[:-1]):
        if token.is_name and cue("screen").match(tokens[at + 1].word):
            yield [token]
        if token.word in ("the", "that") and outline(tokens[at + 1 : at + 2]) != "§":
            rest = tokens[at + 2 :]
            more = list(takewhile(lambda t: not pattern(_ENDS_A_PHRASE).match(outline([t])), rest))
            if outline(rest[len(more) :][:1]) not in ("§", "of"):
                yield [tokens[at + 1], *more]


def _may_be_id(token: Token) -> bool:
    is_shaped = re.fullmatch(r"[@#]?[\w.:/\[\]-]+", token.text)
    return bool(is_shaped) and token.form in (Form.CODE, Form.DATA)


def _is_another_id(mention: Mention, free: Sequence[Token], name: Name) -> bool:
    """Whether the clause has an id of its own for the element."""
    ids = [each for each in (*mention.tokens, *mention.aliases) if _may_be_id(each)]
    is_spoken_for = any(not each.in_brackets and each not in free for each in ids)
    return (
        bool(ids)
        and not is_spoken_for
        and not name.relation
        and mention.place in ("", "into", "in")
        and (not mention.place or len(free) < 2 or bool(mention.aliases) or mention.place == "into")
    )
