"""Settles "On Android, …" and "(iOS only)", as the compiler does."""

from collections.abc import Sequence

from sayso.lint.fidelity.english.lexicon import cue
from sayso.lint.fidelity.english.segments import Segment
from sayso.lint.fidelity.english.tokens import Form, outline, unbracketed


def on_platform(segments: Sequence[Segment], platform: str) -> tuple[list[Segment], bool | None]:
    """The segments that apply, and whether the last platform named is this one, if any is."""
    kept: list[Segment] = []
    applies, last = True, None
    for segment in segments:
        named, leads = _take_platform(segment)
        if named is not None:
            last = named == platform
            if leads and not segment.tokens and segment is segments[-1] and kept:
                return (kept if last else []), last
            applies = last if leads else applies
        elif segment.link == "otherwise" and last is not None:
            applies, segment.link = not last, ""
        elif segment.joiners & {";", "."} and kept:
            applies = True
        if applies if named is None else last:
            kept.append(segment)
    return kept, last


def _take_platform(segment: Segment) -> tuple[str | None, bool]:
    """Removes the words that name a platform, and says whether they start the segment."""
    tokens = [token for token in segment.tokens if token.form is not Form.MARK]
    text = outline(tokens, hide_names=False)
    found = cue("platform").search(text)
    if not found:
        return None, False
    start = len(text[: found.start()].split())
    said = tokens[start : start + len(found[0].split())]
    is_remark = said[0].in_brackets and len(said) < sum(token.in_brackets for token in tokens)
    if is_remark or (found[2] and start and not said[0].in_brackets):
        return None, False
    before = Segment(tokens=unbracketed(tokens[:start]))
    segment.tokens = [token for token in segment.tokens if token not in said]
    return ("android" if "android" in found[0] else "ios"), not before.core
