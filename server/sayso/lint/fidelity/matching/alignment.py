"""Pairs acts with clauses in order, for the greatest worth, in time linear in the acts."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

# How many rival readings are kept, and how far past each one the next act is tried.
_BEAM = 8
_REACH = 6


class _Path(NamedTuple):
    worth: int
    slot: int
    # Whether that slot has its first act.
    is_taken: bool
    # The slot of the latest act, or None if it has none.
    choice: int | None
    before: "_Path | None"


def align(
    acts: int,
    slots: int,
    worth: Callable[[int, int], tuple[int, int, bool]],
    leaps: Callable[[int, int], Iterable[int]] = lambda _act, _slot: (),
) -> list[int | None]:
    """The slot of each act, never going back.

    `worth` gives an act's worth in a slot as the first and as a further one, and whether it takes
    the slot. `leaps` gives slots further on that are worth trying, past a long gap.
    """
    paths = [_Path(0, 0, False, None, None)]
    for act in range(acts):
        known: dict[int, tuple[int, int, bool]] = {}
        best: dict[tuple[int, bool], _Path] = {}
        for path in paths:
            near = range(path.slot, min(slots, path.slot + _REACH))
            options = []
            for slot in (*near, *leaps(act, near.stop)):
                if slot not in known:
                    known[slot] = worth(act, slot)
                first, further, takes = known[slot]
                is_taken = path.is_taken and slot == path.slot
                if gain := further if is_taken else first:
                    options.append(_Path(path.worth + gain, slot, is_taken or takes, slot, path))
            for option in (*options, path._replace(choice=None, before=path)):
                rival = best.get((option.slot, option.is_taken))
                if rival is None or option.worth > rival.worth:
                    best[option.slot, option.is_taken] = option
        paths = _undominated(best)
    return _choices(paths[0])


def _undominated(best: dict[tuple[int, bool], _Path]) -> list[_Path]:
    """Best first. A path that has gone further for no more worth can never win."""
    kept: list[_Path] = []
    for _, path in sorted(best.items()):
        if not kept or path.worth > kept[-1].worth:
            kept.append(path)
    return sorted(kept, key=lambda path: -path.worth)[:_BEAM]


def _choices(path: _Path) -> list[int | None]:
    choices = []
    while path.before is not None:
        choices.append(path.choice)
        path = path.before
    return choices[::-1]
