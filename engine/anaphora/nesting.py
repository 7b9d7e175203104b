"""Mentions within mentions."""

from collections.abc import Iterable

from engine.spans import Span


def outermost(mentions: Iterable[tuple[Span, ...]]) -> list[tuple[Span, ...]]:
    """In text order. Of mentions that overlap, the longest stays; one in another's gap does not overlap it."""
    kept = []
    taken: set[int] = set()
    for mention in sorted(set(mentions), key=lambda spans: (sum(start - end for start, end in spans), spans)):
        characters = {offset for span in mention for offset in range(*span)}
        if taken.isdisjoint(characters):
            taken |= characters
            kept.append(mention)
    return sorted(kept)
