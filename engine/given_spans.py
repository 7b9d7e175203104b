"""Mentions whose places the caller gave. The rest of the text still says what their labels stand for."""

from bisect import bisect_left
from collections.abc import Sequence

from msgspec.structs import replace

from engine.document import Chemical


def with_given(detected: Sequence[Chemical], given: Sequence[Chemical]) -> list[Chemical]:
    """The given names that could be read, and the detected ones that are clear of them."""
    readable = [name for name in given if name.kind != "unknown"]
    covered = {at for name in readable for at in range(name.start, name.end)}
    clear = [name for name in detected if covered.isdisjoint(range(name.start, name.end))]
    return sorted(readable + clear, key=lambda name: name.span)


def only_given(resolved: Sequence[Chemical], given: Sequence[Chemical]) -> list[Chemical]:
    """Each given mention, as the reference that it is or ends in, if any."""
    ends = sorted(resolved, key=lambda chemical: chemical.end)
    chosen = []
    for name in given:
        index = bisect_left(ends, name.end, key=lambda chemical: chemical.end)
        found = ends[index] if index < len(ends) and ends[index].end == name.end else name
        is_same = found.span == name.span or (
            found.kind == "reference" and name.kind == "unknown" and name.span.holds(found.span)
        )
        chosen.append(replace(found, start=name.start, text=name.text) if is_same else name)
    return chosen
