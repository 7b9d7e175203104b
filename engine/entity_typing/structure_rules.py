"""The types that a structure proves, and the atoms behind each."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from rdkit import Chem

from engine.chemistry.groups import atoms_in, has_group
from engine.chemistry.molecules import parse
from engine.entity_typing.ontology import INORGANIC, TYPES

# Their SMARTS find one atom of a ring, and the whole ring is what a chemist expects to see lit.
_RING_TYPES = frozenset({"Heterocyclic_Compounds", "Polycyclic_Organic_Compounds", "Aryl_Groups"})


def _holds(molecule: Chem.Mol, type_id: str, earlier: Iterable[str] = ()) -> bool:
    rule = TYPES[type_id]
    voiding = rule.yields_to.split()
    is_ruled_out = any("*" in voiding or other in voiding for other in earlier)
    return bool(rule.group) and not is_ruled_out and has_group(molecule, rule.group)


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
    atoms = atoms_in(molecule, TYPES[type_id].group)
    if type_id in _RING_TYPES:
        atoms = atoms.union(*(ring for ring in molecule.GetRingInfo().AtomRings() if atoms.intersection(ring)))
    return tuple(sorted(atoms))
