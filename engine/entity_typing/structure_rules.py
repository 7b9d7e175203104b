"""The types that a structure proves, and the atoms behind each."""

from __future__ import annotations

from functools import lru_cache

from rdkit import Chem

from engine.chemistry.groups import atoms_in, groups_of, has_group
from engine.chemistry.molecules import parse
from engine.entity_typing.ontology import INORGANIC, TYPES

# Their SMARTS find one atom of a ring, and the whole ring is what a chemist expects to see lit.
_RING_TYPES = frozenset({"Heterocyclic_Compounds", "Polycyclic_Organic_Compounds", "Aryl_Groups"})
_GROUPS = tuple(rule.group for type_id, rule in TYPES.items() if rule.group and type_id != INORGANIC)


def types_of(molecule: Chem.Mol) -> tuple[str, ...]:
    """The types that the molecule proves, in the ontology's order."""
    if has_group(molecule, TYPES[INORGANIC].group):
        return (INORGANIC,)
    groups, proven = groups_of(molecule, _GROUPS), list[str]()
    for type_id, rule in TYPES.items():
        if rule.group in groups:
            voiding = rule.yields_to.split()
            if not any("*" in voiding or other in voiding for other in proven):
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
