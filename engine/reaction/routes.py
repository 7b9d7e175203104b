"""Joins reactions into routes, wherever one's product is another's input."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence

from engine.document import Compound, Reaction, Route


def _links(reactions: Sequence[Reaction], compounds: Sequence[Compound]) -> Iterator[tuple[int, int]]:
    """Each use draws on the last making before it. Patents often describe an intermediate after its use."""
    for compound in compounds:
        makings = compound.made_in
        for use in compound.used_in if makings else ():
            making = makings[max(0, bisect_left(makings, use) - 1)]
            if making != use and not reactions[use].template:
                yield making, use


def find_routes(reactions: Sequence[Reaction], compounds: Sequence[Compound]) -> tuple[Route, ...]:
    links = sorted(set(_links(reactions, compounds)))
    neighbours = defaultdict(list)
    for making, use in links:
        neighbours[making].append(use)
        neighbours[use].append(making)
    first_of: dict[int, int] = {}  # the first reaction of each reaction's route
    for first in sorted(neighbours):
        pending = [first]
        while pending:
            if (index := pending.pop()) not in first_of:
                first_of[index] = first
                pending += neighbours[index]
    by_route = defaultdict(list)
    for link in links:
        by_route[first_of[link[0]]].append(link)
    return tuple(
        Route(tuple(sorted({index for link in own for index in link})), tuple(own))
        for _, own in sorted(by_route.items())
    )
