"""Whether attention means something: does a word that names a group look hardest at an atom of that group?"""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from engine.chemistry.molecules import parse
from engine.datasets.named_groups import Naming, groups_named, is_held_out_molecule
from engine.datasets.splits import read_rows
from engine.entity_typing.attention import attend
from engine.evaluation.bootstrap import interval, percent

# Training has none of these sentences.
WORDINGS = [
    "Chemists recognise this substance by the {} that it displays.",
    "One reactive site, the {}, governs how it behaves in a flask.",
    "Somewhere along its skeleton sits a lone {} unit, useful for later steps.",
    "We expected the {} portion to survive prolonged heating.",
]
COMMON_WORDS = (
    "ester nitrile cyano bromo chloro fluoro iodo nitro amide amine ketone aldehyde ether methoxy hydroxy phenol "
    "carboxylic sulfonamide sulfone thiol alkene alkyne carbamate urea trifluoromethyl pyridine thiophene"
)
# Words that the alignment loss never touched, each with the taught word for its group.
_UNTAUGHT = {
    "bromoarene": "bromo",
    "chloroalkyl": "chloro",
    "fluorocarbon": "fluoro",
    "iodination": "iodo",
    "nitroarene": "nitro",
    "arylnitrile": "nitrile",
    "cyanated": "cyano",
    "alkylester": "ester",
    "esterification": "ester",
    "alkylamine": "amine",
    "alkanamide": "amide",
    "hydroxylated": "hydroxy",
    "arylketone": "ketone",
    "carboxaldehyde": "aldehyde",
    "alkylether": "ether",
}


class Alignment(NamedTuple):
    """Percentages. Chance is the share of the molecule's atoms that lie in the group."""

    molecules: int
    words: int
    hits: float
    hits_interval: tuple[float, float]  # 95%, by resampling molecules
    chance: float
    by_group: dict[str, tuple[int, float]]  # words, and hits


def is_unseen(smiles: str | None) -> bool:
    molecule = parse(smiles) if smiles else None
    return molecule is not None and is_held_out_molecule(molecule)


def _namings(smiles: str, words: list[str]) -> list[Naming]:
    return groups_named(parse(smiles), [_UNTAUGHT.get(word, word) for word in words])


def chebi_pairs(data: Path) -> list[tuple[str, str]]:
    """Held-out molecules with their real descriptions."""
    rows = read_rows(data / "descriptions" / "chebi-20.jsonl")
    return [(row["smiles"], row["description"]) for row in rows if is_unseen(row["smiles"])]


def reworded_pairs(molecules: Iterable[str], *, untaught: bool = False) -> Iterator[tuple[str, str]]:
    """Each molecule with a sentence on each of two of its groups."""
    chance, words = random.Random(0), list(_UNTAUGHT) if untaught else COMMON_WORDS.split()
    for smiles in molecules:
        if present := _namings(smiles, words):
            named = chance.sample(present, min(2, len(present)))
            yield smiles, " ".join(chance.choice(WORDINGS).format(words[naming.place]) for naming in named)


def patent_molecules(data: Path) -> list[str]:
    """The held-out molecules among the patents' products."""
    rows = read_rows(data / "procedures" / "patents-structures.jsonl")
    return list(filter(is_unseen, dict.fromkeys(product["smiles"] for row in rows for product in row["products"])))


def measure(pairs: Iterable[tuple[str, str]], variant: str) -> Alignment:
    """Over the words that name a group which the molecule has, by the mean of the heads."""
    by_molecule, by_group, chance = [], defaultdict(list), 0.0
    for smiles, description in pairs:
        attention = attend(smiles, description, variant)
        words, weights = [span.of(description) for span in attention.words], attention.word_to_atom()
        hits = []
        for place, group, atoms in _namings(smiles, words):
            hits.append(int(weights[place].argmax()) in atoms)
            chance += len(atoms) / weights.shape[1]
            by_group[group].append(hits[-1])
        if hits:
            by_molecule.append((sum(hits), len(hits)))
    total = sum(count for _, count in by_molecule)
    return Alignment(
        molecules=len(by_molecule),
        words=total,
        hits=percent(sum(hit for hit, _ in by_molecule), total),
        hits_interval=interval(by_molecule, percent),
        chance=percent(chance, total),
        by_group={name: (len(hits), percent(sum(hits), len(hits))) for name, hits in sorted(by_group.items())},
    )
