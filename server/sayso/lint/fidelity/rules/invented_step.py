"""`invented-step`: an action belongs to no sentence, or uses a name that the prose never gave.

Why: nobody asked for it, and a made-up id, label or value is a guess.
Example: `Log in as usual.` compiled to `text @username "admin"`.
Fix: remove the step, or write out in the test what to tap and type.
"""

from collections import Counter
from collections.abc import Iterator

from sayso.lint.fidelity.english.clauses import Clause
from sayso.lint.fidelity.english.details import finger_ways
from sayso.lint.fidelity.english.lexicon import cue, pattern
from sayso.lint.fidelity.english.mentions import Mention, is_alternative
from sayso.lint.fidelity.english.tokens import Token, outline
from sayso.lint.fidelity.matching.acts import HARMLESS, Act
from sayso.lint.fidelity.matching.comparison import Comparison
from sayso.lint.fidelity.matching.coverage import unnamed
from sayso.lint.fidelity.matching.fitting import Fit, Role
from sayso.lint.fidelity.matching.naming import Name, names_of
from sayso.lint.fidelity.model import Finding
from sayso.wording import quoted

CODE = "invented-step"
_NOUNS = ("id", "label", "value", "text")
_UNCOUNTED = (
    "(?:a few|several|a couple of|multiple|some) times"
    "|all the way|to the (?:very )?(?:top|bottom|end)"
)


def check(comparison: Comparison) -> Iterator[Finding]:
    for message in _messages(comparison):
        yield comparison.finding(CODE, message)


def _messages(comparison: Comparison) -> Iterator[str]:
    for fit in (*comparison.fits, *comparison.guards.values()):
        # Where the sentence names something else in its place, that is a `changed-step`.
        is_changed = fit.role is Role.WRONG or unnamed(comparison, fit.clause)
        for name, origin, _ in fit.traces:
            if not origin and name.kind in _NOUNS and (name.kind == "id" or not is_changed):
                yield _made_up(fit.act, name)
        if fit.act.kind == "wipe" and fit.role is Role.HELPER and not _may_wipe(comparison):
            yield f"{fit.act} wipes the app's data, which the sentence does not ask for"
        if _only_echoes_the_verb(comparison, fit):
            yield f"{fit.act} is one step more than {comparison.words_of(fit.clause)} asks for"
    for act in comparison.strays:
        yield from _stray(comparison, act)
    for clause, times in Counter(comparison.reading.sequence).items():
        for fit in _surplus(comparison, comparison.fits_of(clause, Role.MAIN), times):
            yield f"{fit.act} is one step more than {comparison.words_of(clause)} asks for"


def _only_echoes_the_verb(comparison: Comparison, fit: Fit) -> bool:
    """`Sign in as "ada", then tap "Sign in"` asks for that tap once."""
    if fit.act.kind != "tap" or fit.clause.verb not in fit.tokens:
        return False
    others = [each for each in comparison.fits if each is not fit and each.role is Role.MAIN]
    return any(each.clause is fit.clause for each in others) and any(
        each.act.kind == "tap" and each.act.shares_target(fit.act) for each in others
    )


def _may_wipe(comparison: Comparison) -> bool:
    words = outline(comparison.reading.tokens, hide_names=False)
    return bool(cue("new").search(words) and not cue("kept").search(words))


def _made_up(act: Act, name: Name) -> str:
    return f"{act} uses the {name.kind} {quoted(name.text)}, which the sentence does not give"


def _stray(comparison: Comparison, act: Act) -> Iterator[str]:
    if act.is_implied and act.kind in ("check", "erase"):
        return
    if act.kind == "wipe" and _may_wipe(comparison):
        return
    if act.is_guard or (act.kind in HARMLESS and act.kind != "list"):
        for name in names_of(act):
            if not comparison.glossary.is_nearby(name, comparison.index):
                yield _made_up(act, name)
    elif act.is_implied:
        deed = "presses Enter" if act.kind == "enter" else "wipes the app's data"
        yield f"{act} {deed}, which the sentence does not ask for"
    else:
        yield f"{act} is not asked for by the sentence, or not at that point"


def _surplus(comparison: Comparison, fits: list[Fit], times: int) -> Iterator[Fit]:
    done: Counter[object] = Counter()
    for fit in fits:
        act = fit.act
        is_free = act.kind in HARMLESS or (act.is_implied and act.kind != "enter")
        if (act.kind == "list" or not is_free) and not pattern(_UNCOUNTED).search(fit.clause.text):
            done[deed := _deed(fit, _focus(comparison, fit))] += 1
            is_borrowed = (
                fit.traces
                and not fit.tokens
                and any(each.tokens and each.act.kind == act.kind for each in fits)
            )
            is_set_twice = act.kind == "tap" and any(each.act.kind == "device" for each in fits)
            is_aimless = (
                act.kind == "swipe"
                and len(finger_ways(fit.clause)) > 1
                and any(each.act.kind == "scroll-to" for each in fits)
            )
            if done[deed] > times or is_borrowed or is_set_twice or is_aimless:
                yield fit


def _focus(comparison: Comparison, fit: Fit) -> Fit:
    """The step that names the field: for `type`, the tap before it."""
    before = comparison.fits[: comparison.fits.index(fit)]
    taps = [each for each in before if each.act.kind == "tap"]
    return taps[-1] if taps and fit.act.selector is None else fit


def _deed(fit: Fit, focus: Fit) -> object:
    """Equal for the actions that the same words of a clause would have to account for."""
    act, clause = fit.act, fit.clause
    if act.kind == "device":
        return (act.value or "").partition("=")[0]
    tokens = fit.traces[-1].tokens if fit.traces else []
    mention = _mention_of(clause, tokens)
    if act.kind == "type" and focus.traces[0].tokens:
        # One value may go into several fields.
        field = focus.traces[0].tokens
        return _mention_of(clause, field) or field[0], mention
    if clause.intent.name in ("vague", "verbless", "search", "again", "type"):
        own = (token for token in tokens if not token.in_brackets and token not in clause.scene)
        return act.kind, mention or next(own, None)
    # `Tap "Copy" in the "Edit" menu` may have to open the menu first.
    is_a_way_in = mention and mention.place and mention.is_a("<container>")
    if clause.intent.name == "go":
        return mention or next(iter(tokens), None)
    has_its_own_name = (
        mention and mention.is_literal and not mention.place and not is_alternative(mention)
    )
    return (
        mention if is_a_way_in or (has_its_own_name and mention is not clause.mentions[0]) else None
    )


def _mention_of(clause: Clause, tokens: list[Token]) -> Mention | None:
    named = (each for each in clause.mentions if each.is_among(tokens))
    return next(named, None)
