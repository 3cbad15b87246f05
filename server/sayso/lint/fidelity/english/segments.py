"""Cuts a sentence at its commas and conjunctions."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sayso.lint.fidelity.english.lexicon import cue, intent_of, pattern, words
from sayso.lint.fidelity.english.tokens import Form, Token, outline, unbracketed

CONDITIONS = ("if", "unless", "until", "while")
DASHES = {"—", "–", "-", "--"}
ARROWS = {">", "→", "->"}
_LINKS = ("otherwise", "explanation", *CONDITIONS, "once", "before", "by", "prohibition")
# Words that a link is looked for in.
_AHEAD = 12
_ASKS_WHETHER = "(?:check~|verify~|see~|confirm~|assert~|test~)(?: to see)?$"
_JOINS_A_VERB = "(?:press|tap|touch|click)~ and hold~|go ahead and \\S+|go on and \\S+"
# Each with the plain one that it works like.
_CONJUNCTIONS = {
    "then": "then",
    "but": "but",
    "whereas": "but",
    "and": "and",
    "nor": "and",
    "plus": "and",
}
_OPENS_A_CLAUSE = (
    "<if>|<unless>|then|and|(?:it|this|that) should|expect~|verify|either"
    "|<tapping> it (?:<if>|<unless>)"
)


@dataclass(slots=True)
class Segment:
    # The marks and conjunctions before it.
    joiners: set[str] = field(default_factory=set)
    # How it hangs on the rest: a cue's name, such as "if" or "once", or "purpose".
    link: str = ""
    link_words: str = ""
    tokens: list[Token] = field(default_factory=list)

    @property
    def core(self) -> list[Token]:
        """Its words from the verb on."""
        tokens = unbracketed(self.tokens)
        while filler := cue("filler").match(outline(tokens[:_AHEAD])):
            tokens = tokens[len(filler[0].split()) :]
        return tokens


def segments_of(tokens: Sequence[Token]) -> list[Segment]:
    _open_brackets_with_clauses(tokens)
    segments = [Segment()]
    at = 0
    while at < len(tokens):
        token, current = tokens[at], segments[-1]
        link, length = ("", 0) if token.in_brackets else _link_at(tokens, at, current)
        if link or _is_joiner(tokens, at):
            if current.tokens or (link and current.link):
                segments.append(current := Segment())
            if link:
                current.link, current.link_words = link, outline(tokens[at : at + length])
                if link in ("prohibition", "contrast"):
                    current.tokens += tokens[at : at + length]
            else:
                current.joiners.add(_CONJUNCTIONS.get(token.word, token.word))
                if current.link == "otherwise":
                    segments.append(Segment())
        elif _lacks_its_comma(tokens, at, current):
            segments.append(Segment({","}, tokens=[token]))
        else:
            current.tokens.append(token)
        at += length or 1
    return [segment for segment in segments if segment.tokens or segment.link]


def _open_brackets_with_clauses(tokens: Sequence[Token]) -> None:
    """Brackets that hold a condition or a check are read like the rest of the sentence."""
    is_open = False
    for at, token in enumerate(tokens):
        if token.form is Form.MARK and token.text == "(":
            ahead = outline(tokens[at + 1 : at + 5])
            is_open = bool(pattern(_OPENS_A_CLAUSE).match(ahead))
        if is_open:
            token.in_brackets = False
            is_open = token.text != ")"


def _is_joiner(tokens: Sequence[Token], at: int) -> bool:
    token = tokens[at]
    if token.in_brackets or token.is_name:
        return False
    if token.form is Form.MARK:
        return not _is_in_a_checked_path(tokens, at)
    if token.form is not Form.WORD or token.word not in _CONJUNCTIONS:
        return False
    if token.word == "plus":
        return at > 0 and tokens[at - 1].text == ","
    return not any(
        pattern(_JOINS_A_VERB).match(outline(tokens[start : at + 2]))
        for start in range(max(0, at - 2), at)
    )


def _is_in_a_checked_path(tokens: Sequence[Token], at: int) -> bool:
    """In "Check under Settings > About that …" the path only says where."""
    is_a_check = tokens[at].text in ARROWS and tokens[0].word in ("check", "verify", "confirm")
    return is_a_check and any(token.word == "that" for token in tokens[at:])


def _lacks_its_comma(tokens: Sequence[Token], at: int, current: Segment) -> bool:
    """As before the verb of "If it appears tap it" or "In the search box type shoes"."""
    token = tokens[at]
    if token.form is not Form.WORD or token.is_name or token.in_brackets or not current.tokens:
        return False
    is_condition = current.link in (*CONDITIONS, "once")
    if not is_condition and not cue("place").match(outline(current.tokens[:2])):
        return False
    behind, ahead = outline(unbracketed(current.tokens[-_AHEAD:])), outline(tokens[at : at + 4])
    if pattern("(?:the|an?|first|next|to|you|i|we|user|can|long|double|not|<place>)$").search(
        behind
    ):
        return False
    if cue("predicate").match(ahead) or pattern(
        r"\S+ (?:<predicate>|field|button|box)|\w+(?:ed|ing)"
    ).match(ahead):
        return False
    if token.word in words("plain_verbs") or pattern(
        "<tapping>|double-tap|long-press|go back|check that"
    ).match(ahead):
        return True
    is_verb = token.word in words("verbs") or intent_of(ahead).name != "vague"
    is_verb = is_verb and token.word not in words("function")
    return is_condition and is_verb and bool(cue("complete").match(behind))


def _link_at(tokens: Sequence[Token], at: int, current: Segment) -> tuple[str, int]:
    if tokens[at].form is not Form.WORD or tokens[at].is_name:
        return "", 0
    following = tokens[at : at + _AHEAD]
    stop = next((n for n, each in enumerate(following) if each.form is Form.MARK), _AHEAD)
    ahead = outline(following[:stop])
    if ahead.startswith("to ") and _is_purpose(following[1:stop], current):
        return "purpose", 1
    if cue("platform").match(outline(following[:stop], hide_names=False)):
        return "", 0
    for name in (*_LINKS, "contrast"):
        if (found := cue(name).match(ahead)) and _links(name, found[0], ahead, current):
            return name, len(found[0].split())
    return "", 0


def _links(name: str, said: str, ahead: str, current: Segment) -> bool:
    behind = outline(current.tokens[-_AHEAD:])
    has_begun = bool(current.tokens and current.core)
    match name:
        case "if":
            return not pattern(_ASKS_WHETHER).search(behind) and not (said == "should" and behind)
        case "otherwise":
            return not behind
        case "prohibition":
            is_claim = pattern("(?:do not|don't|never) (?:see|find|get)").match(ahead)
            return said == "without" or not (has_begun or is_claim or current.link)
        case "contrast":
            is_predicate = pattern("(?:<predicate>|do|still|now)$").search(behind)
            return said not in ("not", "no") or not (
                is_predicate or current.link or behind or "," not in current.joiners
            )
        case "while":
            return not behind.endswith(" a") and not (said.startswith("for e") and has_begun)
        case "explanation":
            return said != "which" or not pattern("(?:at|after)$").search(behind)
        case "by":
            return not pattern("<filler>$").search(f"{behind} by")
        case "once":
            return not (said == "once" and pattern("once (?:to|and|then|so|on|in)").match(ahead))
    return True


def _is_purpose(after: Sequence[Token], current: Segment) -> bool:
    """Whether a "to" starts a reason, as in "to open the menu"."""
    if not after or after[0].form is not Form.WORD or after[0].is_name:
        return False
    if after[0].word not in words("verbs") and intent_of(outline(after)).name == "vague":
        return False
    intent = intent_of(outline(current.core[:_AHEAD], hide_names=False)).name
    behind = outline(current.tokens[-1:])
    if pattern("pull~$|(?:allow~|let~) the app$").match(outline(current.core)):
        return False
    if intent in ("wait", "check", "sleep") or pattern("§|<screen>").match(outline(after[1:2])):
        looks_ahead = intent == "go" and after[0].word in ("reach", "see", "reveal", "show")
        return intent == "tap" or looks_ahead
    if intent == "scroll":
        return after[0].word not in ("find", "reach", "see", "locate", "bring")
    return intent == "tap" or behind == "back" or not cue("infinitive").match(behind)
