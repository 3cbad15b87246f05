"""Moves lists: by a swipe that the test asks for, or in search of a target."""

from collections import Counter
from collections.abc import Iterator

from sayso.plan.selectors import Selector
from sayso.replay.session import Look, Session
from sayso.screen.controls import control_of
from sayso.screen.elements import Element, Screen
from sayso.screen.geometry import Bounds, Point

_STEPS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
# Of the area's length. The margins keep clear of the system's edge gestures.
_STROKE = 0.6
SWIPE_SECONDS = 0.3
# A slow drag does not fling, so each read overlaps the one before and no row is missed.
_SEARCH_PIXELS_A_SECOND = 1500
_SETTLE_SECONDS = 1.0
# Ends the search in a feed that has no end.
MAX_SWIPES = 100
_LISTS_SEARCHED = 3


def swipe(
    session: Session, area: Bounds, direction: str, *, share: float = _STROKE, seconds: float = 0
) -> None:
    """`direction` is the finger's. With no `seconds` it drags without a fling."""
    x, y = area.center
    across, down = _STEPS[direction]
    dx, dy = round(across * area.width * share / 2), round(down * area.height * share / 2)
    seconds = seconds or max(SWIPE_SECONDS, 2 * abs(dx + dy) / _SEARCH_PIXELS_A_SECOND)
    session.act().swipe(Point(x - dx, y - dy), Point(x + dx, y + dy), seconds=seconds)


def swipe_area(screen: Screen, element: Element, direction: str) -> Bounds:
    """Room for a swipe on an element. Within a mere label, the finger would only tap it."""
    at = (control_of(screen, element) or element).bounds
    if element.is_scrollable:
        return element.bounds
    room, (x, y) = screen.bounds, at.center
    if direction in ("left", "right"):
        if at.width * 3 >= room.width:
            return at
        left, right = _span(x, room.left if direction == "left" else room.right)
        return at._replace(left=left, right=right)
    if at.height * 5 >= room.height:
        return at
    top, bottom = _span(y, room.top if direction == "up" else room.bottom)
    return at._replace(top=top, bottom=bottom)


def _span(start: int, edge: int) -> list[int]:
    """A stroke is centred on its area, so this places the area for one that begins at `start`."""
    reach = edge - start
    near = start - round(reach * (1 - _STROKE) / 2)
    return sorted((near, near + reach))


def uncovered(session: Session, screen: Screen, area: Bounds) -> Bounds:
    """The part of the area that a finger can reach, with the keyboard hidden if it must be."""
    keyboard = keyboard_over(session, screen)
    if keyboard is None or (free := area.without(keyboard)).area * 3 >= area.area:
        return area if keyboard is None else free
    session.act().hide_keyboard()
    return area


def keyboard_over(session: Session, screen: Screen) -> Bounds | None:
    """Asking costs a call, so it is asked only where there is something to type into."""
    if screen.keyboard is not None:
        return screen.keyboard if screen.keyboard.area else None
    may_show = any(each.is_field for each in screen.elements) or session.typed
    return session.device.keyboard_area() if may_show else None


def search(session: Session, look: Look, selector: Selector) -> Iterator[Look]:
    """A look after each swipe through the screen's lists, forward to the end and then back."""
    for container in _lists(look, selector)[:_LISTS_SEARCHED]:
        for direction in ("left", "right") if is_sideways(container) else ("up", "down"):
            for _ in range(MAX_SWIPES):
                before = _same_list(look.screen, container)
                if before is None:
                    break
                look = drag(session, look, before, direction)
                yield look
                if not _has_moved(before, _same_list(look.screen, container)):
                    break


def drag(
    session: Session, look: Look, container: Element, direction: str, share: float = _STROKE
) -> Look:
    swipe(session, uncovered(session, look.screen, container.bounds), direction, share=share)
    return session.still_look(_SETTLE_SECONDS)


def is_sideways(container: Element) -> bool:
    if "Horizontal" in container.class_name or "Pager" in container.class_name:
        return True
    items = [each.bounds for each in container.children if each.bounds.area]
    is_one_row = all(each.shares_row(items[0]) for each in items)
    return len(items) > 1 and is_one_row and not items[-1].shares_column(items[0])


def _lists(look: Look, selector: Selector) -> list[Element]:
    """Upright lists first, the largest first. Pages are left alone: turning one is navigation."""
    screen = look.screen
    lists = [
        each
        for each in screen.elements
        if each.is_scrollable
        and not each.is_field
        and not each.short_class.endswith(("Spinner", "SeekBar", "Picker"))
        and not (is_sideways(each) and screen.is_backdrop(each))
    ]
    places = [
        each for at, anchor in selector.relations if at == "in" for each in look.match.shown(anchor)
    ]
    named = [each for each in lists if any(each is at or each.is_inside(at) for at in places)]
    return sorted(named or lists, key=lambda each: (is_sideways(each), -each.bounds.area))


def _same_list(screen: Screen, container: Element) -> Element | None:
    alike = (
        each
        for each in screen.elements
        if each.is_scrollable and (each.id, each.class_name) == (container.id, container.class_name)
    )
    return min(alike, key=lambda each: abs(each.bounds.area - container.bounds.area), default=None)


def _has_moved(before: Element, after: Element | None) -> bool:
    """A clock or a carousel inside the list changes without the list moving."""
    old, new = _places(before), _places(after) if after else {}
    common = old.keys() & new.keys()
    return len(common) * 2 < len(old) or any(old[name] != new[name] for name in common)


def _places(container: Element) -> dict[tuple[str, str, int], Bounds]:
    seen: Counter[tuple[str, str]] = Counter()
    places = {}
    for element in container.subtree():
        name = (element.id, element.label)
        seen[name] += 1
        places[*name, seen[name]] = element.bounds
    return places
