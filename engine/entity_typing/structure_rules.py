"""The types that a structure proves, and the atoms behind each."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, lru_cache

from rdkit import Chem

from engine.entity_typing.ontology import INORGANIC, TYPES
from engine.linking.molecules import parse

# Their SMARTS find one atom of a ring, and the whole ring is what a chemist expects to see lit.
_RING_TYPES = frozenset({"Heterocyclic_Compounds", "Polycyclic_Organic_Compounds", "Aryl_Groups"})


@cache
def _patterns(alternatives: str) -> tuple[Chem.Mol, ...]:
    return tuple(Chem.MolFromSmarts(smarts) for smarts in alternatives.split() if not smarts.startswith("@"))


def _matches(molecule: Chem.Mol, alternatives: str) -> bool:
    return any(map(molecule.HasSubstructMatch, _patterns(alternatives)))


def matching_atoms(molecule: Chem.Mol, alternatives: str) -> set[int]:
    """Every atom in a match of any of the space-separated SMARTS."""
    matches = (match for pattern in _patterns(alternatives) for match in molecule.GetSubstructMatches(pattern))
    return {atom for match in matches for atom in match}


def _holds(molecule: Chem.Mol, type_id: str, earlier: Iterable[str] = ()) -> bool:
    rule = TYPES[type_id]
    if not _matches(molecule, rule.smarts) or _matches(molecule, rule.unless):
        return False
    voiding = rule.unless.split()
    return not any("@*" in voiding or f"@{other}" in voiding for other in earlier)


def types_of(molecule: Chem.Mol) -> tuple[str, ...]:
    """The types that the molecule proves, in the ontology's order."""
    if _holds(molecule, INORGANIC):
        return (INORGANIC,)
    proven: list[str] = []
    for type_id in TYPES:
        if type_id != INORGANIC and _holds(molecule, type_id, proven):
            proven.append(type_id)
    return tuple(proven)


@lru_cache(maxsize=8192)
def proven_types(smiles: str) -> tuple[str, ...]:
    """As `types_of`; empty for a SMILES that does not parse."""
    molecule = parse(smiles)
    return () if molecule is None else types_of(molecule)


def atoms_behind(smiles: str, type_id: str) -> tuple[int, ...]:
    """Atom indices, in the order in which RDKit parses `smiles`. Empty unless the structure proves the type."""
    molecule = parse(smiles)
    if molecule is None or type_id not in proven_types(smiles):
        return ()
    atoms = matching_atoms(molecule, TYPES[type_id].smarts)
    if type_id in _RING_TYPES:
        atoms = atoms.union(*(ring for ring in molecule.GetRingInfo().AtomRings() if atoms.intersection(ring)))
    return tuple(sorted(atoms))
