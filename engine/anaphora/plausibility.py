"""Drops the references that chemistry or the page's own furniture rules out, whichever resolver drew them."""

import re
from collections.abc import Sequence

from engine.annotation.wording import Wording
from engine.chemistry.profiles import profile
from engine.document import Chemical, Edge
from engine.spans import Span, SpanIndex

End = tuple[Span, ...]

# A patent's "[0231]". A label in brackets has no leading zero, and seldom four digits.
_PARAGRAPH_NUMBER = re.compile(r"[\[(]?(?:0\d{3,4}|(?<=\[)\d{4})[\])]?")
_NO_CATALYSTS = ("solvent", "gas", "drying_agent", "support", "work_up")


def plausible(wording: Wording, chemicals: Sequence[Chemical], edges: Sequence[Edge]) -> list[Edge]:
    """`chemicals` are in text order, with their references resolved. A user's own link always stays."""
    index = SpanIndex(chemicals)

    def named(end: End) -> list[Chemical]:
        return [chemical for part in end for chemical in index.overlapping(part)]

    def is_ruled_out(edge: Edge) -> bool:
        if any(_PARAGRAPH_NUMBER.fullmatch(wording.text, *end[0]) for end in (edge.anaphor, edge.antecedent)):
            return True
        if edge.type != "coreference":
            return False
        own, others = named(edge.anaphor), named(edge.antecedent)
        is_catalyst = not own and wording.word_before(edge.anaphor[-1].end) in ("catalyst", "catalysts")
        return _differ(own, others) or (is_catalyst and bool(others) and all(o.role in _NO_CATALYSTS for o in others))

    return [edge for edge in edges if edge.corrected or not is_ruled_out(edge)]


def _skeletons(chemicals: Sequence[Chemical]) -> list[str]:
    return [found.skeleton for chemical in chemicals if (found := profile(chemical.smiles))]


def _differ(one: Sequence[Chemical], other: Sequence[Chemical]) -> bool:
    """A phrase is about its first molecule, so a solvent that two phrases share does not make them the same."""
    mine, theirs = _skeletons(one), _skeletons(other)
    return bool(mine and theirs) and mine[0] not in theirs and theirs[0] not in mine
