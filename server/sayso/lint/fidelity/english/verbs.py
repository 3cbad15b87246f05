"""Finds the verb that a segment starts with, and tells it from a noun."""

from collections.abc import Sequence
from functools import lru_cache

from sayso.lint.fidelity.english.lexicon import Intent, cue, intent_named, intent_of, pattern, words
from sayso.lint.fidelity.english.segments import Segment
from sayso.lint.fidelity.english.tokens import Form, outline, unbracketed


def verb_intent(segment: Segment) -> Intent | None:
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


def has_predicate(segments: Sequence[Segment]) -> bool:
    return any(cue("predicate").search(outline(unbracketed(each.tokens))) for each in segments)
