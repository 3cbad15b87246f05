"""How hard a model is asked to think."""

from collections.abc import Collection

EFFORTS = ("low", "medium", "high", "xhigh", "max")
UP_TO_XHIGH = EFFORTS[:-1]


def effort_within(effort: str | None, taken: Collection[str]) -> str | None:
    """The highest effort that the model takes and that is not above the one asked for."""
    if effort is None:
        return None
    candidates = reversed(EFFORTS[: EFFORTS.index(effort) + 1])
    return next((each for each in candidates if each in taken), None)
