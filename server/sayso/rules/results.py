"""Tells a step from what the app does in answer to one."""

from sayso.grammar_files import word_list
from sayso.prose.lexicon import third_person
from sayso.rules.meaning import Unclear
from sayso.rules.patterns import Match
from sayso.rules.reading import Reading

_OUTCOME_VERBS = word_list("outcome_verbs")
_OUTCOMES = frozenset(map(third_person, _OUTCOME_VERBS))
_ARRIVALS = frozenset({"navigates", "goes", "returns"})
MAY_BE_A_RESULT = "this may say what the app does, and not what to do; check what shows"


def may_be_a_result(reading: Reading, sentence: Match) -> bool:
    """Raises Unclear where the words alone leave it in doubt, as in `Opens "Settings"`."""
    clauses = [each for each in sentence.all("step") if each.name == "clause"]
    verbs = [clause.all("step")[0].start for clause in clauses]
    has_actor = any(clause.has("actor") for clause in clauses)
    follows_then = reading.tokens[0].text == "Then"
    for at in verbs:
        key = reading.tokens[at].key
        if key in _OUTCOMES and (not has_actor or (follows_then and key in _ARRIVALS)):
            raise Unclear(at, at + 1, MAY_BE_A_RESULT, example='Verify "Settings" is visible.')
    keys = [reading.tokens[at].key for at in verbs]
    return bool(keys) and all(key in _OUTCOME_VERBS or key in _OUTCOMES for key in keys)
