"""What a link means to a chemist. ChEMU-Ref calls a flask, a gas and a solvent reaction-associated alike."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from engine.annotation.wording import Wording
from engine.document import Chemical, Document, Edge
from engine.reaction.surroundings import INERT_GASES
from engine.render.common.palette import Sense
from engine.spans import Span, SpanIndex

End = tuple[Span, ...]

# What a phrase with several names does is what the first of these does.
_BY_WEIGHT: tuple[Sense, ...] = ("reaction_associated", "catalyses", "goes_into", "dissolves", "covers")
_PASSIVE_ROLES = ("drying_agent", "support")
_ISOLATED = ("form", "portion", "solid_part", "liquid_part", "layer")
_LONGEST_CHAIN = 8


@lru_cache(maxsize=2_000)
def _unnamed_sense(words: str) -> Sense | None:
    """Of a phrase that is no material."""
    wording = Wording(words)
    vessel = wording["vessel"].first_from(0)
    # "The reaction flask" is a vessel, but "the flask contents" and "the mixture in the flask" are not.
    if vessel and not wording.after(vessel.end, "<mixture>") and not wording.before(vessel.start, "in|of a|the _?"):
        return "holds"
    if wording["mixture"].items:
        return None
    if wording["labware"].items or wording["electrode"].items or "bar" in wording.words:
        return "goes_into"
    return "covers" if "atmosphere" in wording.words or "inert" in wording.words else None


class Senses:
    """For the links of one procedure. The wording of one depends on the others, shown or not."""

    def __init__(self, document: Document, procedure: Span, links: Sequence[Edge]) -> None:
        self._text = document.text
        chemicals = (chemical for chemical in document.chemicals if procedure.holds(chemical.span))
        self._chemicals = SpanIndex(sorted(chemicals, key=lambda chemical: chemical.span))
        reactions = (reaction for reaction in document.reactions if reaction.span.overlaps(procedure))
        rows = [row for reaction in reactions for row in reaction.participants]
        self._rows = {row.smiles: row for row in rows if row.smiles and not row.inherited} | {r.span: r for r in rows}
        self._sources: dict[End, list[End]] = defaultdict(list)
        self._same: dict[End, list[End]] = defaultdict(list)
        for link in links:
            if link.type != "contained":
                (self._same if link.type == "coreference" else self._sources)[link.anaphor].append(link.antecedent)
        self._added_to = {link.antecedent for link in links if link.type == "reaction_associated"}

    def of(self, link: Edge) -> Sense:
        if link.type in ("coreference", "contained"):
            return link.type
        part = self._part(link.antecedent)
        if part != "reaction_associated" and link.type != "transformed" and self._is_isolated(link.anaphor):
            return "used_on"
        if part == "holds":
            return part
        if link.type == "work_up":
            return "used_on" if self._is_an_aid(link.antecedent) else link.type
        if link.type == "transformed":
            return link.type
        return "goes_into" if part == "reaction_associated" and self._is_only_dissolved(link.anaphor) else part

    def _meant(self, end: End) -> End:
        """Follows "the solvent" back to the name."""
        for _ in range(_LONGEST_CHAIN):
            if self._names(end) or end in self._sources or end not in self._same:
                break
            end = self._same[end][0]
        return end

    def _names(self, end: End) -> list[Chemical]:
        return [chemical for part in end for chemical in self._chemicals.overlapping(part)]

    def _part(self, end: End) -> Sense:
        end = self._meant(end)
        if end in self._sources:
            return "reaction_associated"
        parts = set(map(self._part_of, self._names(end)))
        unnamed = _unnamed_sense(" ".join(part.of(self._text) for part in end))
        if unnamed and parts <= {"covers", "goes_into", "dissolves"}:  # "a nitrogen-flushed flask"
            return unnamed
        return min(parts, key=_BY_WEIGHT.index, default="reaction_associated")

    def _part_of(self, chemical: Chemical) -> Sense:
        row = self._rows.get(chemical.span) or self._rows.get(chemical.smiles or "")
        if chemical.smiles in INERT_GASES:
            return "covers"
        if row and row.role == "reactant":
            return "reaction_associated"
        if chemical.role in _PASSIVE_ROLES or (row and row.use in ("electrolyte", "internal_standard")):
            return "goes_into"
        role = row.role if row else chemical.role
        if role == "solvent":
            return "dissolves"
        if role in ("catalyst", "ligand"):
            return "catalyses"
        is_idle = not row and (chemical.kind in ("material", "polymer", "mixture") or role == "work_up")
        return "goes_into" if is_idle else "reaction_associated"

    def _is_isolated(self, end: End) -> bool:
        """No solvent dissolves, and no flask holds, a powder or a filtrate that came later."""
        wording = Wording(end[0].of(self._text))
        is_mixture = not {"mixture", "solution", "suspension", "slurry"}.isdisjoint(wording.words)
        return not is_mixture and bool(
            self._names(end) or any(wording[kind].items for kind in _ISOLATED) or "product" in wording.words
        )

    def _is_an_aid(self, end: End) -> bool:
        """Brine and silica are not what the product is made of."""
        end = self._meant(end)
        names = self._names(end)
        rows = (self._rows.get(name.span) for name in names)
        if end in self._sources or any(row and row.role in ("reactant", "product") for row in rows):
            return False
        is_stream = not names or all(name.kind == "reference" and not name.role for name in names)
        return not (is_stream and Wording(" ".join(part.of(self._text) for part in end))["mixture"].items)

    def _is_only_dissolved(self, mixture: End) -> bool:
        """Whether it has one thing in it that could react, and more is still to be added."""
        sources = list(map(self._meant, self._sources[mixture]))
        stages = [end for end in sources if end in self._sources]
        is_held = any(self._part(end) == "holds" for end in sources)
        if mixture not in self._added_to or is_held or not all(map(self._is_isolated, stages)):
            return False
        names = (name for end in sources for name in self._names(end))
        active = {name.smiles or name.name for name in names if self._part_of(name) in _BY_WEIGHT[:2]}
        return len(active) + len(stages) < 2
