"""Structures against text-mined references, through the public pipeline."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from rdkit import Chem, rdBase

from engine.chemistry.molecules import parse
from engine.document import Chemical, Document, Request
from engine.evaluation.shares import ProcedureScores, scores_of, share
from engine.pipeline import analyze_many
from engine.spans import Span

# The lists also hold labels and phrases such as "yellow oil". This rule for them does not consult the linker.
_NOT_A_NAME = re.compile(
    r"(?i)\b(?:compounds?|products?|solids?|oil|mixture|solution|suspension|residue|material|crystals?|powder|liquid|"
    r"precipitate|filtrate|foam|intermediate|example|formula|title|resultant|desired|crude|needles|same|catalyst|"
    r"solvent|two|three|four|five)\b|(?-i:^\W*(?:\d[\d.]*-?[A-Za-z]?|[IVX]+[a-z]?|[A-Z]\d*)\W*$)"
)


class Listed(NamedTuple):
    """A compound of the reference list, at the first place where the text names it."""

    name: str
    span: Span
    smiles: str


class Outcome(NamedTuple):
    listed: Listed
    found: Chemical | None  # with a structure

    @property
    def agrees(self) -> bool:
        return self.found is not None and _skeleton(self.found.smiles or "") == _skeleton(self.listed.smiles)


def _skeleton(smiles: str) -> str:
    """The first block of the InChIKey of the whole structure, so that a wrong counter-ion counts."""
    molecule = parse(smiles)
    with rdBase.BlockLogs():
        return (molecule and Chem.MolToInchiKey(molecule)[:14]) or smiles


def named_compounds(row: dict[str, Any]) -> list[Listed]:
    """One for each distinct name. Of a compound's names, the longest that is in the text stands for it."""
    listed = {}
    for compound in (*row["inputs"], *row["workup"], *row["products"]):
        for name in sorted(compound["names"], key=len, reverse=True):
            place = re.search(rf"(?<![\w-]){re.escape(name)}(?![A-Za-z])", row["text"])
            if place and compound["smiles"] and not _NOT_A_NAME.search(name):
                listed[name] = Listed(name, Span(*place.span()), compound["smiles"])
                break
    return list(listed.values())


def _outcome(listed: Listed, chemicals: Sequence[Chemical]) -> Outcome:
    """The chemical that covers most of the name answers for it."""
    span = listed.span
    overlapping = [chemical for chemical in chemicals if chemical.span.overlaps(span)]
    best = max(overlapping, key=lambda found: min(found.end, span.end) - max(found.start, span.start), default=None)
    return Outcome(listed, best if best and best.smiles else None)


def outcomes(rows: Sequence[dict[str, Any]], *, given_spans: bool) -> Iterator[list[Outcome]]:
    """One list for each row. Without `given_spans`, a name that the detector misses gets no structure."""
    lists = [named_compounds(row) for row in rows]
    requests = (
        Request(row["text"], spans=tuple(listed.span for listed in compounds) if given_spans else None)
        for row, compounds in zip(rows, lists, strict=True)
    )
    for compounds, result in zip(lists, analyze_many(requests), strict=True):
        chemicals = result.chemicals if isinstance(result, Document) else ()
        yield [_outcome(listed, chemicals) for listed in compounds]


def score(results: Sequence[list[Outcome]]) -> ProcedureScores:
    linked = [[outcome for outcome in row if outcome.found] for row in results]
    shares = {
        "get a structure": share([(len(some), len(row)) for some, row in zip(linked, results, strict=True)]),
        "of those, agree": share([(sum(outcome.agrees for outcome in row), len(row)) for row in linked]),
    }
    return scores_of("linking", {"patents-structures": len(results)}, {"patents-structures": shares})
