"""Traces each label, id and value of a step to the words of the prose that give it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import Literal, NamedTuple

from sayso.lint.fidelity.acts import Act
from sayso.lint.fidelity.clauses import Clause
from sayso.lint.fidelity.lexicon import cue, pattern, words
from sayso.lint.fidelity.mentions import Mention
from sayso.lint.fidelity.model import Scope
from sayso.lint.fidelity.reading import Reading
from sayso.lint.fidelity.runs import runs_of, verbatim_runs
from sayso.lint.fidelity.tokens import Form, Token, folded, outline, stem, stems, unbracketed
from sayso.plan.placeholders import GENERATED, PLACEHOLDER, placeholders_in
from sayso.plan.selectors import Selector
from sayso.plan.values import APP_ID

# How many sentences back "the same one" may reach.
_FAR = 40
_RIVALS = 20
_SAYS_NOTHING = "<predicate>|<absent>|<any-state>|<ends>|<filler>|left|showing|twice|sure|remain~"


class Name(NamedTuple):
    kind: Literal["id", "label", "value", "text", "app", "link"]
    text: str
    # For an anchor: below, in and so on.
    relation: str = ""


class Origin(IntEnum):
    NOWHERE = 0
    # "It", or words that stand for a name given elsewhere.
    REFERRED = 1
    CLAUSE = 2


class Trace(NamedTuple):
    name: Name
    origin: Origin
    tokens: list[Token]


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


class Glossary:
    """What the whole test names, and the words that it describes each name with."""

    def __init__(self, readings: Sequence[Reading], scope: Scope) -> None:
        self._readings, self._scope = readings, scope
        self._described: dict[str, set[str]] = defaultdict(set)
        self._ids_by_word: dict[str, list[str]] = defaultdict(list)
        self._given = {token.text for reading in readings for token in reading.tokens}
        mentions = (m for each in readings for clause in each.clauses for m in clause.mentions)
        for mention in mentions:
            tokens = (*mention.tokens, *mention.aliases)
            description = {word for token in tokens for word in stems(token.text)}
            description |= {token.word for token in tokens if token.form is Form.QUOTED}
            for token in tokens:
                if _may_be_id(token) or (token is mention.tokens[0] and mention.aliases):
                    self._describe(short_id(token.text), description)

    def _describe(self, given_id: str, description: set[str]) -> None:
        for word in description - self._described[given_id]:
            self._ids_by_word[word].append(given_id)
        self._described[given_id] |= description

    def traces(self, act: Act, clause: Clause, reading: Reading, index: int) -> list[Trace]:
        traces = [self._own(name, clause) for name in names_of(act)]
        used = {token for trace in traces for token in trace.tokens}
        return [
            trace if trace.origin else self._referred(trace.name, clause, used, reading, index)
            for trace in traces
        ]

    def is_nearby(self, name: Name, index: int) -> bool:
        around = self._readings[max(0, index - 1) : index + 2]
        return (name.kind == "id" and short_id(name.text) in self._described) or any(
            tokens_for(name, reading.tokens) for reading in around
        )

    def _own(self, name: Name, clause: Clause) -> Trace:
        is_label = clause.intent.name not in ("tap", "check", "wait", "type", "long-press")
        tokens = [token for token in clause.tokens if is_label or token is not clause.verb]
        found = tokens_for(name, tokens)
        if not found and name.kind == "label" and clause.is_claim:
            found = _scattered(name.text, tokens)
        if name.kind == "app" and not found and self._is_its_app(name.text, clause):
            return Trace(name, Origin.CLAUSE, [each for each in tokens if each.is_content])
        return Trace(name, Origin.CLAUSE if found else Origin.NOWHERE, found)

    def _is_its_app(self, app: str, clause: Clause) -> bool:
        if any(
            each.is_literal and APP_ID.fullmatch(each.text) for each in unbracketed(clause.tokens)
        ):
            return False
        if any(APP_ID.fullmatch(each.text) and each.form is Form.CODE for each in clause.tokens):
            return False
        apps = self._scope.apps
        if named := {apps[name] for name in apps if any(runs_of(name, clause.tokens))}:
            return app in named
        if clause.intent.name == "go" and not pattern("it|app").search(clause.text):
            said = {word for token in clause.tokens for word in stems(token.text)}
            if not said & stems(app) and not any(each.is_name for each in clause.tokens):
                return False
        return app == self._scope.app or app in self._given

    def _referred(
        self, name: Name, clause: Clause, used: set[Token], reading: Reading, index: int
    ) -> Trace:
        free = [each for each in unbracketed(clause.tokens) if each not in used]
        if described := self._describing(name, clause, free):
            return Trace(name, Origin.REFERRED, described)
        is_given = name.kind != "app" and (
            any(
                self._names(name, each)
                for each in self._antecedents(name, clause, free, reading, index)
            )
            or _is_made_up_as_asked(name, clause)
        )
        return Trace(name, Origin.REFERRED if is_given else Origin.NOWHERE, [])

    def _names(self, name: Name, clause: Clause) -> bool:
        return bool(
            tokens_for(name, clause.tokens) or self._describing(name, clause, clause.tokens)
        )

    def _antecedents(
        self, name: Name, clause: Clause, free: Sequence[Token], reading: Reading, index: int
    ) -> Iterator[Clause]:
        """The clauses whose names this one may be speaking of."""
        at = reading.clauses.index(clause)
        before, after = reading.clauses[:at], reading.clauses[at + 1 :]
        yield from (
            each for each in before + after if not each.needs_a_step and each.link != "prohibition"
        )
        if not clause.needs_a_step:
            yield from before + after
        points_back = _points_back(clause, free)
        recalls = clause.says("recalls") and (points_back or name.kind in ("value", "text"))
        if not recalls and not points_back:
            return
        named = [each for each in before if each.mentions]
        yield from named[-1:] if named and clause.intent.name == "tap" and not recalls else before
        # What is tapped is the last thing named. What is checked may lie behind a typed value.
        reach = _FAR if recalls else 1 if clause.intent.name == "tap" else 2
        reach -= bool(named)
        for earlier in reversed(self._readings[max(0, index - _FAR) : index]):
            if reach <= 0:
                return
            yield from earlier.clauses
            reach -= any(
                each.mentions or (each.intent.needs & {"tap", "erase"} and not each.says("pronoun"))
                for each in earlier.clauses
            )

    def _describing(self, name: Name, clause: Clause, free: Sequence[Token]) -> list[Token]:
        """The words that stand for an id given elsewhere, unless they fit another id better."""
        known = self._described.get(short_id(name.text)) if name.kind == "id" else None
        if not known or any(_is_another_id(each, free, name) for each in clause.mentions):
            return []
        said = {
            token: {token.word} if token.form is Form.QUOTED else stems(token.text)
            for token in free
            if token is not clause.verb or clause.intent.name == "vague"
        }
        everything = set[str]().union(*said.values())
        rivals = {
            each for word in everything for each in self._ids_by_word.get(word, [])[-_RIVALS:]
        }
        if any(self._described[rival] & everything > known & everything for rival in rivals):
            return []
        return [token for token, its_words in said.items() if its_words & known]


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


def _may_be_id(token: Token) -> bool:
    is_shaped = re.fullmatch(r"[@#]?[\w.:/\[\]-]+", token.text)
    return bool(is_shaped) and token.form in (Form.CODE, Form.DATA)


def _gives_id(tokens: Sequence[Token], at: int, wanted: str) -> bool:
    token = tokens[at]
    if short_id(token.text) != wanted:
        return False
    if token.form is not Form.WORD:
        return token.form is not Form.QUOTED or bool(re.fullmatch(r"[a-z@#]\S*", token.text))
    before = outline(tokens[max(0, at - 2) : at])
    return "-" in token.text or bool(pattern(r"(?:<naming>(?: :| is)?|\()$").search(before))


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


def _scattered(label: str, tokens: Sequence[Token]) -> list[Token]:
    """ "Download complete" in "until the download is complete"."""
    wanted = [stem(word) for word in folded(label).split()]
    if len(wanted) < 2 or any(runs_of(label, tokens)):
        return []
    bare = {stem(each.word): each for each in tokens if each.form is Form.WORD and not each.is_name}
    return [bare[word] for word in wanted] if all(word in bare for word in wanted) else []


def _points_back(clause: Clause, free: Sequence[Token]) -> bool:
    """Whether it has a pronoun, or says nothing of what it acts on."""
    has_verb = clause.intent.name != "vague"
    is_silent = not any(
        token.is_content
        and not (token is clause.verb and has_verb)
        and (before.word == "the" or not pattern(_SAYS_NOTHING).match(outline([token])))
        for before, token in zip([*free[:1], *free], free, strict=False)
    )
    return is_silent or bool(cue("pronoun").search(outline(free)))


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


def _is_made_up_as_asked(name: Name, clause: Clause) -> bool:
    variables = placeholders_in(name.text)
    if not variables or any("{{" in token.text for token in clause.tokens):
        return False
    if all(variable in GENERATED for variable in variables):
        rest = stems(PLACEHOLDER.sub(" ", name.text))
        return clause.says("generated") and rest <= {
            w for t in clause.tokens for w in stems(t.text)
        }
    is_one_variable = PLACEHOLDER.fullmatch(name.text) and variables[0].startswith("ctx.")
    return bool(is_one_variable) and clause.says("remembered")
