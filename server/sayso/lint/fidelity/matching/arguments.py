"""The arguments that prose says in words of its own: a direction, a key, a setting."""

import re

from sayso.lint.fidelity.english.clauses import Clause
from sayso.lint.fidelity.english.details import finger_ways
from sayso.lint.fidelity.english.lexicon import cue, pattern, table
from sayso.lint.fidelity.english.tokens import Form, stems
from sayso.lint.fidelity.matching.acts import Act
from sayso.lint.fidelity.matching.runs import runs_of
from sayso.plan.durations import parse_duration
from sayso.plan.values import KEY_ALIASES


def is_argument_right(act: Act, clause: Clause) -> bool:
    value = act.value or ""
    match act.kind:
        case "swipe":
            return value in finger_ways(clause) or "{{" in value
        case "sleep":
            said = [token.seconds for token in clause.tokens if token.form is Form.DURATION]
            return not said or act.seconds in (*said, sum(said), None)
        case "key":
            spellings = [value, *(alias for alias, key in KEY_ALIASES.items() if key == value)]
            spellings += ["wake"] * (value == "wakeup")
            said_words = set(re.findall(r"[^\W_]+", " ".join(each.word for each in clause.tokens)))
            return any(set(each.split("_")) - {"media"} <= said_words for each in spellings)
        case "permission":
            action, name = value.split(" ", 1)
            revokes = pattern("revoke~|deny~|denies|withdraw~|remove~|away").search(
                clause.all_words
            )
            said_stems = {word for token in clause.tokens for word in stems(token.text)}
            is_named = stems(name.rpartition(".")[2]) & said_stems or name[:3] in said_stems
            return bool(revokes) == (action == "revoke") and bool(is_named)
        case "device":
            return _is_setting_right(value, clause)
    return True


def _is_setting_right(setting: str, clause: Clause) -> bool:
    name, _, value = setting.partition("=")
    text = clause.all_words
    if not value:
        resets = bool(pattern("reset~|restore~|back(?! to (?:portrait|landscape))").search(text))
        return resets == (name == "reset")
    row = table("settings").get(name)
    if row is None or "{{" in value:
        return True
    if not pattern(row["says"]).search(text):
        return False
    if value in ("on", "off"):
        flips = [cue("turn-off").search(text), pattern(row.get("opposite", "$.")).search(text)]
        return value == ("off" if sum(map(bool, flips)) == 1 else "on")
    if name == "screen-timeout":
        return any(token.seconds == parse_duration(value) for token in clause.tokens)
    if name == "font-scale":
        numbers = re.findall(r"\d+(?:\.\d+)?", " ".join(token.text for token in clause.tokens))
        return any(float(value) in (float(number), float(number) / 100) for number in numbers)
    said = pattern("(?:to|into) (?:\\S+ )?(landscape|portrait)").search(text)
    if said:
        return value.startswith(said[1])
    synonym = {"landscape": "sideways", "portrait": "upright", "auto": "auto-rotate"}.get(
        value, value
    )
    return any(runs_of(value.split("-")[0], clause.tokens)) or synonym in text
