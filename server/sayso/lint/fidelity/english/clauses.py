"""Reads a sentence as clauses: things to do or check, in the order that they run."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from sayso.lint.fidelity.english.lexicon import Intent, cue, intent_named, intent_of, pattern, words
from sayso.lint.fidelity.english.mentions import Mention, mentions_in
from sayso.lint.fidelity.english.segments import CONDITIONS, Segment
from sayso.lint.fidelity.english.tokens import Form, Token, outline, unbracketed

ASIDE = Intent("aside", "", frozenset(), frozenset())
CONDITION = Intent("condition", "", frozenset(), frozenset())
# What "if" or "otherwise" leads to when it is no step: "carry on", "fail the test".
NOTHING = Intent("nothing", "", frozenset(), frozenset())

_CLAIMS = ("check", "wait", "condition")
_DASHES = {"—", "–", "-", "--"}
_STOPS = {";", ":", ".", *_DASHES}
_SEQUENCE = {"and", "then", ">", "→", "->"}
_SETS_THE_SCENE = (
    "<place>|with|using|via|back (?:on|in|at)|still|this time|as|like|even"
    "|up to|at most|no more than"
)
_TAKES_NO_LIST = ("launch", "wipe", "home", "hide-keyboard", "sleep", "screenshot")
_LEAVES_THE_APP = ("stop", "wipe", "home")
_STARTS_IT = "(?:start~|open~|reopen~|run~|bring~) it"
_ARROWS = {">", "→", "->"}
_GOES_ON_CLAIMING = "(?:show|display|read|say|list)s? (?!me)\\S+"
_GIVES_A_VALUE = r"(?:\S+ ){1,4}(?:is|=) §"
_CAN_BE_SEEN = (
    "<absent>|<any-state>|see|appear~|visible|shows?|shown|displayed|present|reads?|says?|remains?"
)
_ONLY_INSISTS = (
    "(?:check|verify|confirm|make sure|assert)(?: that| for)?"
    "(?: (?:it|they|this|that)(?: really)?(?: does| is| do| are| did| has| happens)?)?$"
)
_EXPECTS = "should|shouldn't|must|mustn't|ought"


@dataclass(eq=False)
class Clause:
    intent: Intent
    # The pieces of a list, as in `"A", "B" and "C" are shown`, or else just one.
    parts: list[Segment]
    verb: Token | None = None
    link: str = ""
    # It needs a step only for a name that no other step of the sentence has.
    is_soft: bool = False
    # It says what the clauses after it come to, so its place among them is open.
    is_summary: bool = False
    # The clause whose verb it shares, as the second of `tap "A" and "B"` does.
    leader: "Clause | None" = None
    # Words before the verb that say where: "On the cart screen, …".
    scene: list[Token] = field(default_factory=list)

    @cached_property
    def tokens(self) -> list[Token]:
        return [*self.scene, *(token for part in self.parts for token in part.tokens)]

    @cached_property
    def text(self) -> str:
        """For patterns: no brackets, and a sign for each name."""
        return outline(unbracketed(token for part in self.parts for token in part.tokens))

    @cached_property
    def all_words(self) -> str:
        """For patterns: with its brackets, its bare names and the verb that it shares."""
        verb = [self.leader.verb] if self.leader and self.leader.verb else []
        tokens = (token for token in (*verb, *self.tokens) if token.form is not Form.MARK)
        return outline(tokens, hide_names=False)

    @cached_property
    def mentions(self) -> list[Mention]:
        return mentions_in(self.tokens, self.verb)

    @property
    def is_claim(self) -> bool:
        return self.intent.name in _CLAIMS

    @property
    def needs_a_step(self) -> bool:
        return bool(self.intent.needs) and not self.is_soft

    def says(self, name: str) -> bool:
        return bool(cue(name).search(self.text))


def clauses_of(segments: Sequence[Segment]) -> list[Clause]:
    """In the order that they are written."""
    clauses: list[Clause] = []
    waiting: list[Segment] = []
    for segment in segments:
        previous = clauses[-1] if clauses else None
        if not segment.link and not segment.core and not _has_brackets(segment):
            continue
        if previous and not waiting and _extends(previous, segment):
            previous.parts.append(segment)
        elif clause := _clause(segment, previous, segments[-1], is_awaited=bool(waiting)):
            if not clause.is_claim and _stands_alone(waiting, segment):
                clauses.append(Clause(_VERBLESS, waiting, is_soft=True))
            else:
                _take(clause, waiting)
            _soften(clauses, clause)
            clauses.append(clause)
            waiting = []
        else:
            waiting.append(segment)
    if any(segment.joiners & _ARROWS for segment in waiting):
        clauses += [Clause(intent_named("go"), [segment]) for segment in waiting]
    elif waiting and clauses:
        clauses[-1].parts += waiting
    elif waiting:
        clauses.append(Clause(_VERBLESS, waiting))
    for clause in clauses:
        clause.is_soft |= _is_remark(clause, clauses)
    return clauses


def _is_remark(clause: Clause, clauses: Sequence[Clause]) -> bool:
    """A statement beside a real step, as in "The list is long, so scroll down"."""
    others = [each for each in clauses if each is not clause and each.needs_a_step]
    if clause.intent.name != "check" or clause.verb or not others:
        return False
    if not clause.mentions and not pattern(_CAN_BE_SEEN).search(clause.text):
        return True
    acts = any(not each.is_claim for each in others)
    return clause is clauses[0] and acts and not pattern(_EXPECTS).search(clause.text)


# A name alone, as in a table's cell or a list under "Check these:".
_VERBLESS = Intent("verbless", "", frozenset({"check", "tap", "type"}), frozenset({"erase"}))


def _has_brackets(segment: Segment) -> bool:
    return any(token.in_brackets for token in segment.tokens)


def _stands_alone(waiting: Sequence[Segment], following: Segment) -> bool:
    """Whether words with no known verb are more than the scene of the action after them."""
    is_scene = waiting and pattern(_SETS_THE_SCENE).match(outline(waiting[0].core))
    return bool(waiting and not is_scene and following.joiners & {"and", "then", ";", "."})


def _take(clause: Clause, waiting: list[Segment]) -> None:
    for segment in reversed(waiting):
        if clause.is_claim and not pattern(_SETS_THE_SCENE).match(outline(segment.core)):
            clause.parts.insert(0, segment)
        else:
            clause.scene[:0] = segment.tokens


def _soften(before: Sequence[Clause], clause: Clause) -> None:
    """As "Sign in: tap …" and "Confirm by tapping …", which say one thing twice."""
    if clause.link == "by":
        goal = next((each for each in reversed(before) if each.intent.needs), None)
        if goal and goal.is_claim and _has_predicate(goal.parts):
            goal.is_soft = goal.is_summary = True
        elif goal:
            goal.intent = ASIDE
    elif before and before[-1].intent.needs and clause.intent.needs:
        joiners, is_vague = clause.parts[0].joiners, before[-1].intent.name == "vague"
        if ":" in joiners or (joiners & _DASHES and is_vague and not clause.is_soft):
            before[-1].is_soft = before[-1].is_summary = True
            clause.is_soft = False


def _verb_intent(segment: Segment) -> Intent | None:
    core = segment.core
    if not core or core[0].form is not Form.WORD or core[0].is_name:
        return None
    if cue("hedge").match(outline(core[:2])):
        return None
    if len(core) == 1 and any(each.in_brackets and each.is_literal for each in segment.tokens):
        # In "Pause (`pause`)" the word is the button's name.
        return intent_named("vague")
    intent = intent_of(outline(core[:40], hide_names=False))
    # "Search results appear" and "Order total is 5" start with a noun.
    is_statement = pattern(r"(?:(?!the |an? |that |it |§ )\S+ ){1,3}(?:is|are|should|appears?)")
    may_be_noun = intent.name not in ("check", "wait", "launch", "screenshot") and (
        core[0].word not in words("plain_verbs") or core[0].word == "type"
    )
    if may_be_noun and is_statement.match(outline(core[:5])):
        return None
    if intent.name != "vague":
        return intent
    word = core[0].word
    is_verb = is_known_verb(word)
    has_object = word not in words("function") and pattern(
        "(?!<predicate>|<place>|\\w+ly |\\w+ing )\\S+ (?:the|it|an?|your|my)"
    ).match(outline(core[:2]))
    return intent if is_verb or has_object else None


@lru_cache(maxsize=4096)
def is_known_verb(word: str) -> bool:
    return bool(
        pattern("|".join(f"{verb}~" for verb in sorted(words("verbs")))).match(word)
    ) and not (word.endswith("ed") and word not in words("verbs"))


def _has_predicate(segments: Sequence[Segment]) -> bool:
    return any(cue("predicate").search(outline(unbracketed(each.tokens))) for each in segments)


def _is_about_the_step(text: str) -> bool:
    """As "a toast confirms it" or "the red button starts it", which may be a check or a tap."""
    return bool(pattern(r"(?:the|an?|§) (?:\S+ )*(?!<says>)\w+[^s]s (?:it|that|this)$").match(text))


def _names_something(segment: Segment) -> bool:
    return any(token.is_name or token.form is not Form.WORD for token in segment.core)


def _extends(previous: Clause, segment: Segment) -> bool:
    """Whether the segment is more of the previous clause."""
    name = previous.intent.name
    if segment.link == "until" and name in ("wait", "scroll", "sleep", "find"):
        if name == "sleep":
            previous.intent = intent_named("wait")
        return True
    if segment.link_words == "with no" and not previous.is_claim:
        return True
    if segment.link == "while" and name == "wait":
        return True
    if segment.link or not segment.core:
        return not segment.link
    text, intent = outline(segment.core), _verb_intent(segment)
    if (
        name == "read"
        and intent is previous.intent
        and pattern("\\S+ (?:it|that|this)").match(text)
    ):
        return True
    if pattern("(?:giving up|stopping|bailing out) after").match(text):
        return True
    if pattern("(?:in )?the same way$").match(text):
        (previous.leader or previous).intent = previous.intent = intent_named("again")
        return True
    if previous.is_claim and pattern("(?:not |still )?<any-state>$").match(text):
        return True
    if previous.is_claim and "(" in segment.joiners and text.startswith("either"):
        return True
    if previous.is_claim and pattern(_ONLY_INSISTS).match(text):
        previous.is_soft = False
        return True
    if name == "aside":
        goes_on = segment.joiners <= {"and"} or not (intent or _has_predicate([segment]))
        is_own = intent and (intent.name not in ("vague", "go") or _names_something(segment))
        return goes_on and not is_own and "then" not in segment.joiners and bool(previous.link)
    if intent:
        is_directive = segment.joiners <= {",", *_DASHES} and segment.core[0].word.endswith("ing")
        is_plain = intent.name in ("vague", "type") and not _names_something(segment)
        return is_directive and (is_plain or intent.name in ("wipe", "erase", "wait", "type"))
    if pattern(_SETS_THE_SCENE).match(text) and not pattern(_EXPECTS).search(text):
        return not segment.joiners & {"and", "then", ";", "."}
    if not previous.is_claim:
        is_another = segment.joiners & _SEQUENCE or _names_something(segment)
        if (
            text == "§"
            and segment.joiners <= {",", *_DASHES}
            and not any(_names_something(each) or _has_brackets(each) for each in previous.parts)
        ):
            # `Tap the first result, "Oslo"` names what it has described.
            is_another = not pattern("the|an?").search(outline(previous.parts[0].core))
        return not _has_predicate([segment]) and (not is_another or text.startswith(("or ", "⏱")))
    if _has_predicate([segment]):
        is_list = "and" in segment.joiners and not pattern("that|it|there|you|i|we").match(text)
        return not _has_predicate(previous.parts) and (is_list or not segment.joiners - {","})
    is_complete = cue("complete").match(outline(unbracketed(previous.parts[-1].tokens)))
    return not (is_complete and "and" in segment.joiners and _names_something(segment))


def _clause(
    segment: Segment, previous: Clause | None, last: Segment, *, is_awaited: bool
) -> Clause | None:
    """None for a segment that belongs to the clause after it."""
    link, core, intent = segment.link, segment.core, _verb_intent(segment)
    text = outline(core)
    verb = core[0] if intent else None
    if link == "while" and previous and previous.intent.name == "check" and segment is last:
        return Clause(previous.intent, [segment], is_soft=True)
    if link == "until" and previous and previous.intent.name == "long-press":
        return Clause(intent_named("wait"), [segment])
    if link in CONDITIONS:
        return Clause(CONDITION, [segment], link=link)
    if link == "contrast" and previous and previous.is_claim:
        return Clause(previous.intent, [segment], is_soft=True, link=link)
    if link == "otherwise" and not core:
        return Clause(NOTHING, [segment], link=link)
    if link == "purpose" and intent and intent.name == "check" and _has_predicate([segment]):
        return Clause(intent, [segment], verb, link, is_soft=True)
    if link == "explanation" and pattern(_EXPECTS).match(text):
        return Clause(intent_named("check"), [segment], None, link, is_soft=True)
    if link in ("explanation", "purpose", "prohibition", "contrast"):
        return Clause(ASIDE, [segment], link=link)
    if (passive := cue("passive").search(text)) and not (intent or pattern(_EXPECTS).search(text)):
        return Clause(intent_of(passive[1]), [segment], link=link)
    if previous and cue("carrying-on").match(text):
        return Clause(NOTHING, [segment], link=link)
    if link in ("once", "before"):
        is_gherkin = previous is None and segment.link_words == "when" and intent is not None
        if intent and is_gherkin and intent.name != "check":
            return Clause(intent, [segment], verb)
        is_vague = intent is None or intent.name in ("vague", "check")
        is_soft = is_vague or link == "before"
        return Clause(
            intent if intent and not is_vague else intent_named("check"),
            [segment],
            verb,
            link,
            is_soft,
        )
    if (
        previous
        and previous.is_claim
        and pattern(_GOES_ON_CLAIMING).match(text)
        and previous.intent.needs
    ):
        return Clause(previous.intent, [segment], link=link)
    if previous and previous.intent.name in _LEAVES_THE_APP and pattern(_STARTS_IT).match(text):
        return Clause(intent_named("launch"), [segment], verb, link)
    if intent:
        return Clause(intent, [segment], verb, link)
    goes_on = previous and (":" in segment.joiners or previous.leader)
    if (
        previous
        and goes_on
        and previous.intent.name == "type"
        and pattern(_GIVES_A_VALUE).match(text)
    ):
        return Clause(previous.intent, [segment], leader=previous.leader or previous)
    if cue("hedge").search(text):
        return Clause(ASIDE, [segment])
    if previous and not is_awaited and segment.joiners & _STOPS and _is_about_the_step(text):
        return Clause(_VERBLESS, [segment], is_soft=True)
    is_scene = pattern(_SETS_THE_SCENE).match(text)
    if _has_predicate([segment]) and not (is_scene and not pattern(_EXPECTS).search(text)):
        is_remark = previous is not None and not (
            previous.intent.name in (*_CLAIMS, "nothing") and not segment.joiners & {*_DASHES, ";"}
        )
        is_expected = pattern(_EXPECTS).search(text) and pattern(_CAN_BE_SEEN).search(text)
        return Clause(intent_named("check"), [segment], None, link, is_remark and not is_expected)
    is_free = not is_scene and not is_awaited
    if (
        previous
        and is_free
        and previous.intent.needs
        and not previous.is_claim
        and previous.intent.name not in _TAKES_NO_LIST
    ):
        return Clause(previous.intent, [segment], link=link, leader=previous.leader or previous)
    is_unknown_verb = (
        core
        and core[0].form is Form.WORD
        and not core[0].is_name
        and core[0].word not in words("function")
        and not is_scene
        and not cue("platform").match(text)
        and len(core) > 1
    )
    return Clause(intent_named("vague"), [segment], core[0], link) if is_unknown_verb else None
