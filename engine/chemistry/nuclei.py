"""How many signals a structure can give in its NMR spectra."""

import math
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from rdkit import Chem

from engine.chemistry.groups import has_group
from engine.chemistry.molecules import parse

_EXCHANGING = frozenset({"N", "O", "S", "F", "Cl", "Br", "I", "B"})
_FARTHEST_COUPLING = {"F": 4, "P": 4}  # bonds


class Nuclei(NamedTuple):
    protons: int
    fewest_protons: int  # without those of a counter-ion or solvent
    exchangeable: int  # of `fewest_protons`
    carbons: int
    distinct_carbons: int  # diastereotopic ones count apart
    coupled_lines: int  # the further lines into which fluorine and phosphorus can split them


def _hydrogens(atom: Chem.Atom) -> int:
    return int(atom.GetTotalNumHs())


def _distinct(molecule: Chem.Mol, carbons: list[Chem.Atom]) -> int:
    """In a chiral molecule, or across a bond that does not turn, only free rotation makes two carbons alike."""
    ranks = list(Chem.CanonicalRankAtoms(molecule, breakTies=False, includeChirality=False))
    is_rigid = any(has_group(molecule, group) for group in ("tertiary_amide", "olefinic_bond", "imino"))
    if not (is_rigid or Chem.FindPotentialStereo(molecule)):
        return len({ranks[atom.GetIdx()] for atom in carbons})
    rings, groups = molecule.GetRingInfo(), set()
    for atom in carbons:
        index, neighbours = atom.GetIdx(), atom.GetNeighbors()
        siblings = (
            Counter(ranks[other.GetIdx()] for other in neighbours[0].GetNeighbors()) if len(neighbours) == 1 else {}
        )
        ring = rings.AtomRings()[rings.AtomMembers(index)[0]] if atom.GetIsAromatic() else ()
        if ring and all(rings.NumAtomRings(member) == 1 for member in ring):
            groups.add((ranks[index], "ring", min(rings.AtomMembers(index))))
        elif siblings.get(ranks[index]) == 3:
            groups.add((ranks[index], "rotor", neighbours[0].GetIdx()))
        else:
            groups.add((ranks[index], "atom", index))
    return len(groups)


def _coupled_lines(molecule: Chem.Mol, carbons: list[Chem.Atom]) -> int:
    partners = [atom for atom in molecule.GetAtoms() if atom.GetSymbol() in _FARTHEST_COUPLING]
    if not partners:
        return 0
    distances, ranks = Chem.GetDistanceMatrix(molecule), list(Chem.CanonicalRankAtoms(molecule, breakTies=False))
    lines = {}
    for carbon in carbons:
        near = Counter(
            ranks[atom.GetIdx()]
            for atom in partners
            if distances[carbon.GetIdx(), atom.GetIdx()] <= _FARTHEST_COUPLING[atom.GetSymbol()]
        )
        lines[ranks[carbon.GetIdx()]] = min(16, math.prod(count + 1 for count in near.values())) - 1
    return sum(lines.values())


@lru_cache(maxsize=512)
def nuclei_of(smiles: str) -> Nuclei | None:
    molecule = parse(smiles)
    if molecule is None:
        return None
    atoms = list(molecule.GetAtoms())
    main = set(max(Chem.GetMolFrags(molecule), key=len))
    own = [atom for atom in atoms if atom.GetIdx() in main]
    carbons = [atom for atom in atoms if atom.GetAtomicNum() == 6]
    return Nuclei(
        protons=sum(map(_hydrogens, atoms)),
        fewest_protons=sum(map(_hydrogens, own)),
        exchangeable=sum(_hydrogens(atom) for atom in own if atom.GetSymbol() in _EXCHANGING),
        carbons=len(carbons),
        distinct_carbons=_distinct(molecule, carbons),
        coupled_lines=_coupled_lines(molecule, carbons),
    )
