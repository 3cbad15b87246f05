"""What a sentence says about the screen, as checks, waits or a guard."""

from dataclasses import dataclass, replace

from sayso.plan.nodes import Command, Steps
from sayso.plan.selectors import Guard, Selector
from sayso.rules.actions import on_selector, read_value
from sayso.rules.meaning import Unclear
from sayso.rules.patterns import Match
from sayso.rules.reading import Reading
from sayso.rules.targets import Use, modified, placed, read_target

_NO_PREDICATE = Match("predicate", 0, 0)


@dataclass(frozen=True, slots=True)
class Fact:
    """One thing said of one element. A state is part of the selector."""

    selector: Selector
    is_absent: bool = False
    text: str | None = None
    contains: bool = False


def build_check(reading: Reading, match: Match) -> Steps:
    [claim] = match.all("claim")
    facts = read_facts(reading, claim, Use.PRESENCE)
    return tuple(_check(fact, claim.text("within"), "assert") for fact in facts)


def build_wait(reading: Reading, match: Match) -> Steps:
    [claim] = match.all("claim")
    limits = [*match.all("within"), *claim.all("within")]
    if len(limits) > 1:
        raise Unclear(limits[1].start, limits[1].end, "the sentence has two time limits; keep one")
    facts = read_facts(reading, claim, Use.PRESENCE)
    return tuple(_check(fact, limits[0].value if limits else None, "wait") for fact in facts)


def read_guard(reading: Reading, claim: Match) -> tuple[Guard, bool]:
    """The guard, and whether the condition is that it does not show."""
    facts = read_facts(reading, claim, Use.STRICT)
    if len(facts) > 1 or facts[0].text is not None:
        reason = "a condition can ask whether one thing shows, or what state it is in"
        raise Unclear(claim.start, claim.end, reason, example='If "Signed in" appears, go back.')
    return Guard(facts[0].selector, claim.text("within")), facts[0].is_absent


def read_facts(reading: Reading, claim: Match, use: Use) -> list[Fact]:
    predicates = claim.all("predicate") or [_NO_PREDICATE]
    if predicates[0].has("not") and any(each.has("elided") for each in predicates):
        reason = "it is not clear how far the “not” reaches; write two checks"
        raise Unclear(predicates[0].start, claim.end, reason)
    denies = claim.has("not") or any(_is_absence(each) for each in predicates)
    facts = []
    for target in claim.all("target") or [claim]:
        selector = read_target(reading, target, Use.STRICT if denies else use)
        for predicate in predicates:
            fact = _fact(reading, target, placed(reading, predicate, selector), predicate)
            facts.append(replace(fact, is_absent=True) if claim.has("not") else fact)
    return _without_implied(facts)


def _is_absence(predicate: Match) -> bool:
    return predicate.has("not") and not predicate.has("state")


def _fact(reading: Reading, target: Match, selector: Selector, predicate: Match) -> Fact:
    if state := predicate.text("state"):
        if predicate.has("not"):
            state = state.removeprefix("not-") if state.startswith("not-") else f"not-{state}"
        return Fact(modified(predicate, selector, [(state, "true")]))
    if predicate.has("empty"):
        return Fact(selector, text="")
    if expected := predicate.get("text"):
        return _text_fact(reading, target, selector, predicate, read_value(expected))
    # `The "Welcome" heading (`title`) is visible` says what the heading reads, too.
    label = (
        target.text("label") if selector.kind == "id" and target.text("role") == "text" else None
    )
    return Fact(selector, is_absent=True) if predicate.has("not") else Fact(selector, text=label)


def _text_fact(
    reading: Reading, target: Match, selector: Selector, predicate: Match, text: str
) -> Fact:
    holds_things = target.text("role") in ("area", "screen") and bool(text.strip())
    if holds_things:
        inside = Selector("text", text, relations=(("in", selector),))
        return Fact(inside, is_absent=predicate.has("not"))
    if predicate.has("not"):
        reason = "a check cannot say what an element does not read; check that the text is gone"
        raise Unclear(predicate.start, predicate.end, reason, example='Verify "Error" is gone.')
    return Fact(selector, text=text, contains=predicate.has("contains"))


def _without_implied(facts: list[Fact]) -> list[Fact]:
    """ "Visible and enabled" is one check, since only what shows has a state."""
    stated = {replace(fact.selector, states=()) for fact in facts if fact.selector.states}
    return [fact for fact in facts if fact != Fact(fact.selector) or fact.selector not in stated]


def _check(fact: Fact, within: str | None, name: str) -> Command:
    flags = [("gone", "true")] if fact.is_absent else []
    selector = replace(fact.selector, contains=fact.selector.contains or fact.contains)
    if fact.text is not None:
        name = "assert"
        flags.append(("text", fact.text))
    if within is not None:
        flags.append(("timeout" if name == "wait" else "wait", within))
    return on_selector(name, selector, flags=flags)
