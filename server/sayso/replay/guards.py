"""Decides whether a condition holds. Presence takes one look; absence takes a settle window."""

from collections.abc import Sequence

from sayso.plan.durations import parse_duration
from sayso.plan.selectors import Guard
from sayso.replay import explain
from sayso.replay.session import Look, Session
from sayso.screen.matching import Ambiguous

SETTLE_SECONDS = 1.5


def first_shown(session: Session, guards: Sequence[Guard], *, settle: bool) -> int | None:
    """The index of the first guard that shows. Raises DeviceError if the screen stays blind."""
    waits = [parse_duration(guard.wait) for guard in guards if guard.wait]
    window = max([SETTLE_SECONDS if settle else 0, *waits])
    began = session.clock.now()
    # The window opens at the first read, so that a blind spell does not use it up.
    first = session.look()
    if session.was_blind_since(began):
        began = first.ended
    remaining = window - (session.clock.now() - began)
    for look in session.looks(remaining, at_least=2 if settle else 1):
        if (shown := _shown(session, look, guards)) is not None:
            return shown
    if not look.is_settled:
        # What is still sliding in may be out of the dump.
        for look in session.looks(SETTLE_SECONDS, at_least=2):
            if (shown := _shown(session, look, guards)) is not None:
                return shown
            if look.is_settled:
                break
    if look.screen.interruption:
        raise explain.interrupted(look)
    return None


def _shown(session: Session, look: Look, guards: Sequence[Guard]) -> int | None:
    try:
        return next((at for at, each in enumerate(guards) if look.match.shown(each.selector)), None)
    except Ambiguous as ambiguity:
        raise explain.ambiguous(session, look, ambiguity) from ambiguity
