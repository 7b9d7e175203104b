"""Drops the references that chemistry or the page's own furniture rules out, whichever resolver drew them."""

import re
from collections.abc import Sequence

from engine.annotation.wording import NAME, Wording
from engine.chemistry.profiles import profile
from engine.document import Chemical, Edge
from engine.spans import Span, SpanIndex

End = tuple[Span, ...]

# A patent's "[0231]". A label in brackets has no leading zero, and seldom four digits.
_PARAGRAPH_NUMBER = re.compile(r"[\[(]?(?:0\d{3,4}|(?<=\[)\d{4})[\])]?")
# The usual roles that what is called by each noun can have.
_FITTING_ROLES = {
    "catalyst": (None, "catalyst", "ligand", "reagent", "reactant", "acid", "base"),
    "base": (None, "base", "reagent"),
    "starting material": (None, "reactant", "solvent", "acid", "base"),
}
_GIVEN_OFF = f"evolution|odor|odour|smell of {NAME}|and|,*"
_PLAIN_LABEL = re.compile(r"\d{1,3}[a-z]{0,2}")


def plausible(wording: Wording, chemicals: Sequence[Chemical], edges: Sequence[Edge]) -> list[Edge]:
    """`chemicals` are in text order, with their references resolved. A user's own link always stays."""
    index = SpanIndex(chemicals)

    def named(end: End) -> list[Chemical]:
        return [chemical for part in end for chemical in index.overlapping(part)]

    def is_ruled_out(edge: Edge) -> bool:
        if any(_PARAGRAPH_NUMBER.fullmatch(wording.text, *end[0]) for end in (edge.anaphor, edge.antecedent)):
            return True
        if edge.type != "coreference":
            return edge.type == "reaction_associated" and bool(wording.before(edge.antecedent[0].start, _GIVEN_OFF))
        own, others = named(edge.anaphor), named(edge.antecedent)
        if not own and (roles := _roles_for(wording, edge.anaphor)):
            return bool(others) and not any(other.role in roles for other in others)
        labels = _label(wording, edge.anaphor), _label(wording, edge.antecedent)
        return _differ(own, others) or (all(labels) and labels[0] != labels[1] and not _share(own, others))

    # A solvent is taken off once, so a second "the solvent" means another.
    removals = [edge for edge in edges if edge.type == "coreference" and wording.has("the_solvent", *edge.anaphor[0])]
    first = {edge.antecedent: edge for edge in sorted(removals, key=lambda edge: edge.anaphor, reverse=True)}
    again = {edge for edge in removals if first[edge.antecedent] is not edge}
    return [edge for edge in edges if edge.corrected or not (edge in again or is_ruled_out(edge))]


def _skeletons(chemicals: Sequence[Chemical]) -> list[str]:
    return [found.skeleton for chemical in chemicals if (found := profile(chemical.smiles))]


def _differ(one: Sequence[Chemical], other: Sequence[Chemical]) -> bool:
    """A phrase is about its first molecule, so a solvent that two phrases share does not make them the same."""
    mine, theirs = _skeletons(one), _skeletons(other)
    return bool(mine and theirs) and mine[0] not in theirs and theirs[0] not in mine


def _share(one: Sequence[Chemical], other: Sequence[Chemical]) -> bool:
    return not set(_skeletons(one)).isdisjoint(_skeletons(other))


def _roles_for(wording: Wording, end: End) -> tuple[str | None, ...] | None:
    words = end[-1].of(wording.text).lower().removesuffix("s")
    return next((roles for noun, roles in _FITTING_ROLES.items() if words.endswith(f" {noun}")), None)


def _label(wording: Wording, end: End) -> str | None:
    """The 8a that ends "the product 8a (1 g)". An example's number is not its compound's."""
    words = end[0].of(wording.text).partition(" (")[0].split()
    is_numbered = any(not cited.is_compound or cited.opens_entry for cited in wording["cited"].overlapping(end[0]))
    return words[-1] if words and _PLAIN_LABEL.fullmatch(words[-1]) and not is_numbered else None
