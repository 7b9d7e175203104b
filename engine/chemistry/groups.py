"""Functional groups by name. groups.tsv, which is model-written, holds every SMARTS that ChemLens matches.

A row's `smarts` are alternatives, separated by spaces. A molecule that matches one of its `unless` lacks the group.
"""

from functools import cache, lru_cache
from pathlib import Path

from rdkit import Chem

from engine.chemistry.molecules import atoms_of

_ROWS = [line.split("\t") for line in Path(__file__).with_suffix(".tsv").read_text(encoding="utf-8").splitlines()[1:]]
GROUPS = {id: (smarts, unless) for id, smarts, unless in _ROWS}


@cache
def _patterns(alternatives: str) -> tuple[Chem.Mol, ...]:
    return tuple(map(Chem.MolFromSmarts, alternatives.split()))


@cache
def _needs(group: str) -> list[set[int]]:
    """For each alternative, the elements that it insists on. RDKit gives 0 for an atom that has a choice."""
    return [{atom.GetAtomicNum() for atom in pattern.GetAtoms()} - {0} for pattern in _patterns(GROUPS[group][0])]


@lru_cache(maxsize=512)
def _possible(groups: tuple[str, ...], elements: frozenset[int]) -> list[str]:
    return [group for group in groups if any(map(elements.issuperset, _needs(group)))]


def has_group(molecule: Chem.Mol, group: str) -> bool:
    smarts, unless = GROUPS[group]
    matches = molecule.HasSubstructMatch
    return any(map(matches, _patterns(smarts))) and not any(map(matches, _patterns(unless)))


def groups_of(molecule: Chem.Mol, among: tuple[str, ...]) -> set[str]:
    """For many groups at once, half of which its elements rule out."""
    elements = frozenset(map(Chem.Atom.GetAtomicNum, atoms_of(molecule)))
    return {group for group in _possible(among, elements) if has_group(molecule, group)}


def atoms_in(molecule: Chem.Mol, group: str) -> set[int]:
    """Every atom in a match of the group's patterns."""
    matches = (match for pattern in _patterns(GROUPS[group][0]) for match in molecule.GetSubstructMatches(pattern))
    return {atom for match in matches for atom in match}
