"""Applies a user's edits of links: to the links themselves, to what was put in, and to what a phrase stands for."""

from collections.abc import Sequence

from engine.anaphora.references import standing_for
from engine.annotation.wording import Wording
from engine.document import RELATION_TYPES, Chemical, Correction, Edge, RelationType
from engine.errors import ChemLensError
from engine.spans import Span, SpanIndex

End = tuple[Span, ...]

_PUTS_IN = ("reaction_associated", "contained")


def _is_alike(one: End, other: End) -> bool:
    """Another resolver may end a phrase a word sooner or later."""
    shared = sum(max(0, min(a.end, b.end) - max(a.start, b.start)) for a in one for b in other)
    return 2 * shared > max(sum(end - start for start, end in parts) for parts in (one, other))


def _type_of(edit: Correction) -> RelationType:
    for name in RELATION_TYPES:
        if name == edit.value:
            return name
    raise ChemLensError(f"There is no relation {edit.value!r}; choose one of {', '.join(RELATION_TYPES)}.")


def with_phrases(wording: Wording, names: list[Chemical], corrections: Sequence[Correction]) -> list[Chemical]:
    """Marks "residue" in "the residue (2 g)" once it is said to be a compound, so that it can have a row."""
    if not (links := LinkEdits([], corrections).own_references()):
        return names
    index, added = SpanIndex(names), {}
    for place in (link.anaphor[0] for link in links):
        nouns = [noun for kind in ("mixture", "form") for noun in wording[kind].within(*place)]
        if nouns and not index.overlapping(place) and not wording.has("the_solvent", *place):
            noun, text = max(nouns), max(nouns).of(wording.text)
            added[noun] = Chemical(name=text, text=text, start=noun.start, end=noun.end, kind="unknown")
    return sorted([*names, *added.values()], key=lambda name: name.start)


class LinkEdits:
    def __init__(self, edges: Sequence[Edge], corrections: Sequence[Correction]) -> None:
        """In the order given. An edit replaces whatever linked its two phrases."""
        self.edges = list(edges)
        self._removed: list[Edge] = []
        for edit in corrections:
            if edit.action in ("link", "unlink"):
                self._apply(edit)

    def _apply(self, edit: Correction) -> None:
        if not (edit.anaphor and edit.antecedent) or edit.anaphor == edit.antecedent:
            raise ChemLensError("A link needs two phrases; give the spans of its anaphor and of its antecedent.")
        same = [
            e for e in self.edges if _is_alike(e.anaphor, edit.anaphor) and _is_alike(e.antecedent, edit.antecedent)
        ]
        self.edges = [edge for edge in self.edges if edge not in same]
        self._removed += same
        if edit.action == "link":
            self.edges.append(Edge(_type_of(edit), edit.anaphor, edit.antecedent, 1.0, corrected=True))

    def inputs(self) -> dict[Span, bool]:
        """For the phrases whose links were edited, whether what they name went into the reaction."""
        kept = {edge.antecedent for edge in self.edges if edge.type in _PUTS_IN}
        verdicts = {edge.antecedent: False for edge in self._removed if edge.type in _PUTS_IN}
        verdicts = {end: False for end in verdicts if end not in kept}
        for edge in self.edges:
            if edge.corrected and edge.type in (*_PUTS_IN, "work_up"):
                verdicts[edge.antecedent] = edge.type != "work_up"
        return {part: is_input for end, is_input in verdicts.items() for part in end}

    def with_references(self, chemicals: list[Chemical]) -> list[Chemical]:
        """A label or phrase loses the structure that a removed link gave it, and takes the one that a new link does."""
        cut = [edge for edge in self._removed if edge.type == "coreference"]
        if not cut and not self.own_references():
            return chemicals
        index, found = SpanIndex(chemicals), {chemical.span: chemical for chemical in chemicals}

        def named(end: End) -> list[Chemical]:
            return [found[chemical.span] for part in end for chemical in index.overlapping(part)]

        for edge in cut:
            structures = {name.smiles for name in named(edge.antecedent) if name.smiles}
            for name in named(edge.anaphor):
                if name.source == "coreference" and name.smiles in structures:
                    found[name.span] = standing_for(None, name)
        for edge in sorted(self.own_references(), key=lambda edge: edge.anaphor):
            compound = next((name for name in named(self._named_end(edge.antecedent, index)) if name.smiles), None)
            for name in named(edge.anaphor):
                if compound and (name.source == "coreference" or not name.smiles):
                    found[name.span] = standing_for(compound, name)
        return list(found.values())

    def own_references(self) -> list[Edge]:
        return [edge for edge in self.edges if edge.corrected and edge.type == "coreference"]

    def _named_end(self, end: End, chemicals: SpanIndex[Chemical]) -> End:
        """Itself, or for a phrase such as "the oil", what that refers to."""
        onward = {edge.anaphor: edge.antecedent for edge in self.edges if edge.type == "coreference"}
        while not any(map(chemicals.overlapping, end)) and end in onward:
            end = onward.pop(end)
        return end
