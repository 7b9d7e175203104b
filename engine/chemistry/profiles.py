"""What the reaction stage asks of a structure."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from rdkit import Chem, rdBase
from rdkit.Chem import Descriptors, rdFingerprintGenerator, rdMolDescriptors

from engine.chemistry import molecules
from engine.chemistry.formulas import parse_formula
from engine.document import Chemical


@dataclass(frozen=True)
class Profile:
    weight: float
    formula: Counter[str]
    parent_formula: Counter[str]  # of the largest fragment, without counter-ions or solvent
    parent_charge: int
    skeleton: str  # the largest fragment, without stereochemistry
    environments: frozenset[int]  # each atom with its neighbours
    environment_counts: Mapping[int, int]


def largest_fragment(molecule: Chem.Mol) -> Chem.Mol:
    """A copy, which may be changed."""
    if len(Chem.GetMolFrags(molecule)) == 1:
        return Chem.Mol(molecule)
    with rdBase.BlockLogs():
        return max(Chem.GetMolFrags(molecule, asMols=True), key=lambda part: part.GetNumHeavyAtoms())


@lru_cache(maxsize=2048)
def profile(smiles: str | None) -> Profile | None:
    molecule = molecules.parse(smiles) if smiles else None
    if molecule is None or "*" in str(smiles):
        return None
    parent = largest_fragment(molecule)
    fingerprint = rdFingerprintGenerator.GetMorganGenerator(radius=1).GetSparseCountFingerprint(parent)
    counts = fingerprint.GetNonzeroElements()
    return Profile(
        Descriptors.MolWt(molecule),
        parse_formula(rdMolDescriptors.CalcMolFormula(molecule)),
        parse_formula(rdMolDescriptors.CalcMolFormula(parent)),
        Chem.GetFormalCharge(parent),
        Chem.MolToSmiles(parent, isomericSmiles=False),
        frozenset(counts),
        counts,
    )


def is_organic(smiles: str | None) -> bool:
    """Whether it has carbon beyond a carbonate's or a cyanide's."""
    found = profile(smiles)
    return found is not None and (
        found.parent_formula["C"] > 1 or (found.parent_formula["C"] == 1 and found.parent_formula["H"] > 1)
    )


def carbons(*structures: str | None) -> int:
    return sum(found.parent_formula["C"] for smiles in structures if (found := profile(smiles)))


def environments(smiles: str | None) -> frozenset[int]:
    found = profile(smiles)
    return found.environments if found else frozenset()


def environment_counts(smiles: str | None) -> dict[int, int]:
    """How often each atom occurs with its neighbours, out to two bonds."""
    molecule = molecules.parse(smiles) if smiles else None
    generator = rdFingerprintGenerator.GetMorganGenerator(radius=2)
    return dict(generator.GetSparseCountFingerprint(molecule).GetNonzeroElements()) if molecule else {}


def is_same(one: Chemical, other: Chemical) -> bool:
    return same_compound(one.smiles, other.smiles) if one.smiles and other.smiles else one.name == other.name


def same_compound(one: str | None, other: str | None) -> bool:
    """Whether two structures agree but for stereochemistry and counter-ions."""
    first, second = profile(one), profile(other)
    return first is not None and second is not None and first.skeleton == second.skeleton
