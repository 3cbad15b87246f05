"""Where an element stands towards an anchor: `below`, `above`, `left-of`, `right-of` and `in`."""

from collections.abc import Callable

from sayso.plan.selectors import Relation
from sayso.screen.elements import Element


def related_to(anchor: Element, relation: Relation) -> Callable[[Element], bool]:
    if relation == "in":
        return _inside(anchor)
    at = anchor.bounds

    def holds(element: Element) -> bool:
        bounds = element.bounds
        if element is anchor or anchor.is_inside(element):
            return False
        if relation in ("below", "above"):
            is_past = (
                bounds.center.y >= at.bottom if relation == "below" else bounds.center.y < at.top
            )
            return is_past and bounds.shares_column(at)
        is_past = (
            bounds.center.x >= at.right if relation == "right-of" else bounds.center.x < at.left
        )
        return is_past and bounds.shares_row(at)

    return holds


def _inside(anchor: Element) -> Callable[[Element], bool]:
    is_a_title = anchor.label and not anchor.children and not anchor.is_interactive
    container = _container_of(anchor) if is_a_title else anchor
    if is_a_title and container is anchor:
        # Compose and React Native flatten a row, so its parts are only side by side.
        return lambda each: each.parent is anchor.parent and each.bounds.shares_row(anchor.bounds)
    if container.children:
        return lambda each: each is container or each.is_inside(container)
    return lambda each: container.bounds.encloses(each.bounds)


def _container_of(title: Element) -> Element:
    """The row, card or dialog that a label heads: all around it, short of a second such label."""
    container = title
    for ancestor in title.ancestors():
        others = (each for each in ancestor.subtree() if not each.is_inside(container))
        if ancestor.is_scrollable or any(_is_peer(title, each) for each in others):
            break
        container = ancestor
        if ancestor.is_clickable:
            break
    return container


def _is_peer(title: Element, other: Element) -> bool:
    if (
        other is title
        or not other.label
        or (other.id, other.class_name) != (title.id, title.class_name)
    ):
        return False
    ours, theirs = title.bounds, other.bounds
    is_in_line = ours.left == theirs.left or ours.top == theirs.top
    return bool(title.id) or (is_in_line and ours.height == theirs.height)
