"""Drugs' structures, each from a plain sentence through the public pipeline."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rdkit import Chem, rdBase

from engine.chemistry.molecules import parse
from engine.datasets.names import Named
from engine.document import Chemical, Document, Request
from engine.evaluation.shares import ProcedureScores, scores_of, share
from engine.pipeline import analyze_many

_SENTENCE = "A solution of {} (10 mg) in methanol was stirred for 1 h."


class Outcome(NamedTuple):
    drug: Named
    found: Chemical | None  # the first chemical within its name that has a structure

    def agrees(self, *, in_stereochemistry: bool) -> bool:
        length = None if in_stereochemistry else 14
        return self.found is not None and _key(self.found.smiles)[:length] == _key(self.drug.smiles)[:length]


def _key(smiles: str | None) -> str:
    molecule = parse(smiles) if smiles else None
    with rdBase.BlockLogs():
        return str(Chem.MolToInchiKey(molecule)) if molecule else ""


def outcomes(drugs: Sequence[Named]) -> Iterator[Outcome]:
    start = _SENTENCE.index("{")
    for drug, result in zip(drugs, analyze_many(Request(_SENTENCE.format(drug.name)) for drug in drugs), strict=True):
        chemicals = result.chemicals if isinstance(result, Document) else ()
        drawn = (found for found in chemicals if found.smiles and start <= found.start < start + len(drug.name))
        yield Outcome(drug, next(drawn, None))


def score(results: Sequence[Outcome]) -> ProcedureScores:
    one_word = [result for result in results if result.found and " " not in result.drug.name]
    shares = {
        "with stereo": share([(result.agrees(in_stereochemistry=True), 1) for result in results]),
        "one word, wrong": share([(not result.agrees(in_stereochemistry=False), 1) for result in one_word]),
    }
    return scores_of("drugs", {"drugs": len(results)}, {"drugs": shares})
