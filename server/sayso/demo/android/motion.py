"""A busy phone: touches that take effect late, and screens that slide into place."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace

from sayso.demo.clock import Clock
from sayso.demo.faults import Faults
from sayso.demo.ui.view import View

_SLIDE_PIXELS = 400


class Motion:
    def __init__(self, clock: Clock, faults: Faults, shown: Callable[[], View]) -> None:
        self._clock = clock
        self._faults = faults
        self._shown = shown
        self._queue: deque[tuple[float, Callable[[], None]]] = deque()
        self._slide_ends = 0.0

    @property
    def seconds_to_idle(self) -> float:
        queued = [due + self._faults.slide_seconds for due, _ in self._queue]
        return max(0.0, max([self._slide_ends, *queued]) - self._clock.now())

    def touch(self, deliver: Callable[[], None]) -> None:
        self._queue.append((self._clock.now() + self._faults.touch_lag, deliver))
        self.catch_up()

    def catch_up(self, *, wholly: bool = False) -> None:
        """Delivers the touches that are due. Input keeps its order, so a key takes all of them."""
        while self._queue and (wholly or self._queue[0][0] <= self._clock.now()):
            due, deliver = self._queue.popleft()
            before = self._ids()
            deliver()
            if self._ids() != before:
                self._slide_ends = due + self._faults.slide_seconds

    def placed(self, root: View) -> View:
        """The window with its content where it is just now."""
        left, whole = self._slide_ends - self._clock.now(), self._faults.slide_seconds
        if left <= 0 or not whole:
            return root
        drop = round(_SLIDE_PIXELS * min(1, left / whole))
        return replace(root, children=[_lowered(child, drop) for child in root.children])

    def _ids(self) -> set[str]:
        return (
            {view.id for view, _ in self._shown().walk()} if self._faults.slide_seconds else set()
        )


def _lowered(view: View, drop: int) -> View:
    bounds = view.bounds._replace(top=view.bounds.top + drop, bottom=view.bounds.bottom + drop)
    return replace(view, bounds=bounds, children=[_lowered(each, drop) for each in view.children])
