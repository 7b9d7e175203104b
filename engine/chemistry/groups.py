"""Functional groups by name. groups.tsv, which is model-written, holds every SMARTS that ChemLens matches.

A row's `smarts` are alternatives, separated by spaces. A molecule that matches one of its `unless` lacks the group.
"""

from functools import cache
from pathlib import Path

from rdkit import Chem

_ROWS = [line.split("\t") for line in Path(__file__).with_suffix(".tsv").read_text(encoding="utf-8").splitlines()[1:]]
GROUPS = {id: (smarts, unless) for id, smarts, unless in _ROWS}


@cache
def _patterns(alternatives: str) -> tuple[Chem.Mol, ...]:
    return tuple(map(Chem.MolFromSmarts, alternatives.split()))


def has_group(molecule: Chem.Mol, group: str) -> bool:
    smarts, unless = GROUPS[group]
    matches = molecule.HasSubstructMatch
    return any(map(matches, _patterns(smarts))) and not any(map(matches, _patterns(unless)))


def atoms_in(molecule: Chem.Mol, group: str) -> set[int]:
    """Every atom in a match of the group's patterns."""
    matches = (match for pattern in _patterns(GROUPS[group][0]) for match in molecule.GetSubstructMatches(pattern))
    return {atom for match in matches for atom in match}
