"""Transitive closure of coreference. Documents list direct links only; closed scores add the rest."""

from collections.abc import Hashable, Iterable
from typing import TypeVar

End = TypeVar("End", bound=Hashable)


def closed(links: Iterable[tuple[End, End]]) -> set[tuple[End, End]]:
    """The links, and A→C for each chain A→B→C."""
    antecedents: dict[End, list[End]] = {}
    for anaphor, antecedent in links:
        antecedents.setdefault(anaphor, []).append(antecedent)
    result = set()
    for anaphor, direct in antecedents.items():
        waiting = list(direct)
        while waiting:
            reached = waiting.pop()
            if reached != anaphor and (anaphor, reached) not in result:
                result.add((anaphor, reached))
                waiting += antecedents.get(reached, ())
    return result
