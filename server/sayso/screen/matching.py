"""Finds what a selector names. A check, an absence and an action each ask in their own way."""

from collections.abc import Collection, Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple

from sayso.plan.selectors import Selector
from sayso.screen import labels
from sayso.screen.controls import control_of, field_of, state_of, switch_of
from sayso.screen.elements import Element, Screen, in_reading_order
from sayso.screen.labels import Likeness
from sayso.screen.relations import related_to


class Origin(IntEnum):
    """Which of an element's texts matched, the most telling first."""

    TEXT = 0
    DESC = 1
    HINT = 2
    # Many dumps give an empty field's hint as its text.
    FIELD_TEXT = 3


class Found(NamedTuple):
    element: Element
    likeness: Likeness = Likeness.WHOLE
    origin: Origin = Origin.TEXT


class Ambiguous(Exception):
    """`selector` must name one element, and names all of `elements`."""

    def __init__(self, selector: Selector, elements: list[Element]) -> None:
        super().__init__(str(selector))
        self.selector = selector
        self.elements = elements


class Matcher:
    """Results are in reading order. Any method raises Ambiguous for an ambiguous anchor."""

    def __init__(self, screen: Screen, typed: Collection[str] = ()) -> None:
        """`typed` is what the test has typed, so that its own input is never taken for a label."""
        self.screen = screen
        self._typed = typed

    def shown(self, selector: Selector) -> list[Element]:
        """For a check or a guard: whole labels, and never a field's text."""
        found = [
            each
            for each in self._candidates(selector)
            if each.likeness is Likeness.WHOLE and each.origin is not Origin.FIELD_TEXT
        ]
        # A heading has no state, and is not counted among the controls that share its label.
        if selector.states or selector.index is not None:
            found = self._actionable(found) or found
        return [each.element for each in self._narrowed(self._distinct(found), selector)]

    def lingering(self, selector: Selector) -> list[Element]:
        """What keeps the selector from being gone: all that matches it even loosely."""
        found = self._candidates(selector, loose_anchors=True)
        return [each.element for each in self._narrowed(self._distinct(found), selector)]

    def targets(self, selector: Selector) -> list[Found]:
        """For an action. More than one is an ambiguity."""
        found = self._closest(selector)
        return self._chosen(self._actionable(found) or found, selector)

    def fields(self, selector: Selector) -> list[Found]:
        """The text fields that the selector names, or whose labels it names."""
        by_field: dict[Element, Found] = {}
        for each in sorted(self._undenied(selector), key=lambda each: each[1:]):
            if field := field_of(self.screen, each.element):
                by_field.setdefault(field, each._replace(element=field, origin=Origin.TEXT))
        return self._chosen(_likest(by_field.values()), selector)

    def is_actionable(self, element: Element) -> bool:
        return bool(control_of(self.screen, element) or switch_of(element))

    def _closest(self, selector: Selector) -> list[Found]:
        return _likest(
            each
            for each in self._undenied(selector)
            if each.likeness is Likeness.WHOLE or self.is_actionable(each.element)
        )

    def _undenied(self, selector: Selector) -> Iterator[Found]:
        for each in self._candidates(selector):
            label = _text_at(each.element, each.origin)
            if each.likeness is Likeness.WHOLE or not labels.means_otherwise(selector.value, label):
                yield each

    def _chosen(self, found: list[Found], selector: Selector) -> list[Found]:
        found = self._distinct(found)
        if selector.index is None and found:
            best = min(each.origin for each in found)
            found = [each for each in found if each.origin is best]
        return self._narrowed(found, selector)

    def _actionable(self, found: list[Found]) -> list[Found]:
        return [each for each in found if self.is_actionable(each.element)]

    def _candidates(self, selector: Selector, *, loose_anchors: bool = False) -> list[Found]:
        found = [each for e in self.screen.elements if (each := self._compared(selector, e))]
        for relation, anchor in selector.relations:
            if not found:
                break
            anchors = self.shown(anchor)
            if len(anchors) > 1:
                raise Ambiguous(anchor, anchors)
            if not anchors and loose_anchors:
                anchors = self.lingering(anchor)
            tests = [related_to(each, relation) for each in anchors]
            found = [each for each in found if any(test(each.element) for test in tests)]
        return found

    def _compared(self, selector: Selector, element: Element) -> Found | None:
        if selector.kind in ("id", "class"):
            names = (
                (element.id, element.short_id)
                if selector.kind == "id"
                else (element.class_name, element.short_class)
            )
            return Found(element) if selector.value.lower() in map(str.lower, names) else None
        matches = []
        for origin in self._origins(selector, element):
            if not (label := _text_at(element, origin)):
                continue
            if selector.contains and labels.is_within(selector.value, label):
                matches.append((Likeness.WHOLE, origin))
            elif (likeness := labels.likeness(selector.value, label)) is not None:
                matches.append((likeness, origin))
        return Found(element, *min(matches)) if matches else None

    def _origins(self, selector: Selector, element: Element) -> tuple[Origin, ...]:
        if selector.kind == "desc":
            return (Origin.DESC,)
        if element.is_field:
            is_typed = any(labels.is_within(text, element.text) for text in self._typed)
            return (Origin.DESC, Origin.HINT, *(() if is_typed else (Origin.FIELD_TEXT,)))
        # Some toolkits repeat a field's value in a child of the field.
        field = next((each for each in element.ancestors() if each.is_field), None)
        is_echo = field is not None and field.value and element.text == field.value
        return (Origin.DESC,) if is_echo else (Origin.TEXT, Origin.DESC, Origin.HINT)

    def _distinct(self, found: list[Found]) -> list[Found]:
        """One for each target: a child stands for its parent, and a caption for its icon."""
        outer = {ancestor for each in found for ancestor in each.element.ancestors()}
        inner = {each.element: each for each in found if each.element not in outer}
        best: dict[Element, Origin] = {}
        owners = {element: self._owner(element) for element in inner}
        for element, each in inner.items():
            best[owners[element]] = min(each.origin, best.get(owners[element], each.origin))
        kept = (element for element, each in inner.items() if each.origin is best[owners[element]])
        return [inner[element] for element in in_reading_order(kept)]

    def _owner(self, element: Element) -> Element:
        return control_of(self.screen, element) or switch_of(element) or element

    def _narrowed(self, found: list[Found], selector: Selector) -> list[Found]:
        """The position counts first: "the second box" is the same one in either state."""
        if isinstance(selector.index, int):
            found = found[selector.index :][:1] if selector.index >= -len(found) else []
        return [
            each
            for each in found
            if all(
                state_of(self.screen, each.element, state) is wanted
                for state, wanted in selector.states
            )
        ]


def _text_at(element: Element, origin: Origin) -> str:
    return (element.text, element.desc, element.hint, element.text)[origin]


def _likest(found: Iterable[Found]) -> list[Found]:
    found = list(found)
    best = min((each.likeness for each in found), default=None)
    return [each for each in found if each.likeness is best]
