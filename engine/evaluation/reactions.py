"""Products and inputs against text-mined references, through the public pipeline."""

import random
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from rdkit import Chem, rdBase

from engine.chemistry.formulas import write_formula
from engine.chemistry.molecules import parse
from engine.chemistry.profiles import is_organic, largest_fragment, profile
from engine.datasets.splits import ProcedureSet, procedures
from engine.document import Document, Reaction, Request
from engine.evaluation.shares import ProcedureScores, Share, scores_of, share
from engine.pipeline import analyze_many

_ONLY_REFERS = re.compile(r"\b(?:title|product|compound|mixture|example|formula)|^.{0,5}$", re.IGNORECASE)


class Reference(NamedTuple):
    """Structures are held as keys."""

    id: str
    text: str
    products: frozenset[str]  # empty unless the text names its product
    inputs: frozenset[str]


class Outcome(NamedTuple):
    reference: Reference
    reactions: tuple[Reaction, ...]

    @property
    def products(self) -> frozenset[str]:
        return _keys(smiles for reaction in self.reactions for smiles in reaction.products)

    @property
    def inputs(self) -> frozenset[str]:
        return _input_keys(smiles for step in self.reactions for smiles in (*step.reactants, *step.agents))

    @property
    def is_right(self) -> bool:
        """The reference may be the product of any step."""
        return bool(self.products & self.reference.products)

    @property
    def is_wrong(self) -> bool:
        return bool(self.products) and not self.is_right


def structure_key(smiles: str) -> str | None:
    """The first block of the InChIKey of the largest fragment."""
    molecule = parse(smiles)
    if molecule is None:
        return None
    with rdBase.BlockLogs():
        return str(Chem.MolToInchiKey(largest_fragment(molecule)))[:14] or None


def _keys(structures: Iterable[str | None]) -> frozenset[str]:
    return frozenset(key for smiles in structures if smiles and (key := structure_key(smiles)))


def _input_keys(structures: Iterable[str | None]) -> frozenset[str]:
    """An inorganic compound goes by its formula, since one source writes as ions what another writes with bonds."""
    known = {smiles: found for smiles in structures if (found := profile(smiles))}
    inorganic = {write_formula(found.formula) for smiles, found in known.items() if not is_organic(smiles)}
    return _keys(filter(is_organic, known)) | inorganic


def _squeezed(text: str) -> str:
    return "".join(text.lower().split())


def reference_from_row(row: dict[str, Any]) -> Reference:
    if "product_name" in row:
        is_named = not _ONLY_REFERS.search(row["product_name"])
        return Reference(row["id"], row["text"], _keys([row["product_smiles"]] if is_named else []), frozenset())
    text = _squeezed(row["text"])
    # A product that was mined from the patent's heading is listed under its words in the paragraph too: "white solid".
    names = ((max(product["names"], key=len, default=""), product["smiles"]) for product in row["products"])
    named = (smiles for name, smiles in names if _squeezed(name) in text and not _ONLY_REFERS.search(name))
    return Reference(
        row["id"], row["text"], _keys(named), _input_keys(compound["smiles"] for compound in row["inputs"])
    )


def sample(data: Path, name: ProcedureSet, size: int, *, held_out: bool = True) -> list[Reference]:
    """A seeded sample of the procedures that name their product."""
    rows = procedures(data, name, held_out=held_out)
    random.Random(0).shuffle(rows)
    named = (reference for reference in map(reference_from_row, rows) if reference.products)
    return [reference for _, reference in zip(range(size), named, strict=False)]


def mixed_sample(data: Path, size: int) -> list[Reference]:
    """A seeded sample of held-out patent and journal procedures, whether or not they name their product."""
    rows = procedures(data, "patents-names", held_out=True) + procedures(data, "journals", held_out=True)
    random.Random(0).shuffle(rows)
    return [Reference(row["id"], row["text"], frozenset(), frozenset()) for row in rows[:size]]


def outcomes(references: list[Reference]) -> Iterator[Outcome]:
    results = analyze_many(Request(reference.text, reference.id) for reference in references)
    for reference, result in zip(references, results, strict=True):
        yield Outcome(reference, result.reactions if isinstance(result, Document) else ())


def _shares(results: list[Outcome]) -> dict[str, Share]:
    shares = {
        "right product": share([(result.is_right, 1) for result in results]),
        "wrong product": share([(result.is_wrong, 1) for result in results]),
    }
    if inputs := [(result.inputs, result.reference.inputs) for result in results if result.reference.inputs]:
        shares["input precision"] = share([(len(found & gold), len(found)) for found, gold in inputs])
        shares["input recall"] = share([(len(found & gold), len(gold)) for found, gold in inputs])
    return shares


def evaluate(data: Path, rows: int = 400) -> ProcedureScores:
    """On at most `rows` held-out procedures of each set, among those that name their product."""
    sets: tuple[ProcedureSet, ...] = "patents-structures", "journals"
    results: dict[str, list[Outcome]] = {name: list(outcomes(sample(data, name, rows))) for name in sets}
    counts = {name: len(found) for name, found in results.items()}
    return scores_of("products", counts, {name: _shares(found) for name, found in results.items()})
