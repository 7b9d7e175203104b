"""What the reaction stage asks of a structure."""

from collections.abc import Mapping
from functools import cached_property, lru_cache

from rdkit import Chem, rdBase
from rdkit.Chem import Descriptors, rdFingerprintGenerator, rdMolDescriptors

from engine.chemistry import molecules
from engine.chemistry.formulas import parse_formula
from engine.document import Chemical

_NEIGHBOURS = rdFingerprintGenerator.GetMorganGenerator(radius=1)


class Profile:
    """Dear facts wait until they are asked for. A parent is the largest fragment, without counter-ions."""

    def __init__(self, smiles: str, molecule: Chem.Mol) -> None:
        self._smiles = smiles  # a molecule takes too much memory to keep
        self.weight: float = Descriptors.MolWt(molecule)
        self.formula = parse_formula(rdMolDescriptors.CalcMolFormula(molecule))
        parent = self._parent()
        is_whole = parent is molecule
        self.parent_formula = self.formula if is_whole else parse_formula(rdMolDescriptors.CalcMolFormula(parent))
        self.parent_charge: int = Chem.GetFormalCharge(parent)

    def _parent(self) -> Chem.Mol:
        molecule = molecules.parse(self._smiles)
        return largest_fragment(molecule) if "." in self._smiles else molecule

    @cached_property
    def skeleton(self) -> str:
        """The parent, without stereochemistry."""
        return str(Chem.MolToSmiles(self._parent(), isomericSmiles=False))

    @cached_property
    def environment_counts(self) -> Mapping[int, int]:
        """How often each of the parent's atoms occurs with its neighbours."""
        return dict(_NEIGHBOURS.GetSparseCountFingerprint(self._parent()).GetNonzeroElements())

    @cached_property
    def environments(self) -> frozenset[int]:
        return frozenset(self.environment_counts)


def largest_fragment(molecule: Chem.Mol) -> Chem.Mol:
    """A copy, which may be changed."""
    if len(Chem.GetMolFrags(molecule)) == 1:
        return Chem.Mol(molecule)
    with rdBase.BlockLogs():
        return max(Chem.GetMolFrags(molecule, asMols=True), key=lambda part: part.GetNumHeavyAtoms())


@lru_cache(maxsize=2048)
def profile(smiles: str | None) -> Profile | None:
    molecule = molecules.parse(smiles) if smiles else None
    return Profile(smiles, molecule) if smiles and molecule and "*" not in smiles else None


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
