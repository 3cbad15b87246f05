"""Views. A screen builds its tree afresh from its state whenever it is looked at."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from sayso.demo.ui.editor import Editor
from sayso.demo.ui.geometry import SCREEN, Rect
from sayso.demo.ui.shapes import Shape

Action = Callable[[], object]


@dataclass(frozen=True)
class View:
    class_name: str
    bounds: Rect
    id: str = ""
    text: str = ""
    description: str = ""
    enabled: bool = True
    checked: bool | None = None
    focused: bool = False
    editor: Editor | None = None
    shapes: Sequence[Shape] = ()
    children: Sequence["View"] = ()
    on_tap: Action | None = None
    on_double_tap: Action | None = None
    on_long_press: Action | None = None
    on_scroll: Callable[[int], None] | None = None

    @property
    def clickable(self) -> bool:
        return bool(self.on_tap or self.on_double_tap or self.editor)

    def walk(self, clip: Rect = SCREEN) -> Iterator[tuple["View", Rect]]:
        """Each view that shows, back to front, with the part of it that shows."""
        visible = self.bounds.clipped(clip)
        if not visible.empty:
            yield self, visible
            for child in self.children:
                yield from child.walk(visible)

    def under(self, x: float, y: float) -> list["View"]:
        """The views at a point, front to back."""
        return [view for view, visible in self.walk() if visible.contains(x, y)][::-1]
