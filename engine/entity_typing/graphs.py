"""Molecules as the graphs that the network reads."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from rdkit import Chem

from engine.chemistry.molecules import atoms_of, parse
from engine.entity_typing.queries import Definition

# Slots for element, degree, hydrogens, charge, aromaticity and smallest ring. The last of each takes what is past it.
_SLOTS = np.array([85, 7, 5, 5, 2, 9])
_FIRST_SLOTS = np.cumsum(_SLOTS) - _SLOTS
_NO_STRUCTURE = int(_SLOTS.sum())
ATOM_SLOTS = _NO_STRUCTURE + 1
_BOND_TYPES = {Chem.BondType.SINGLE: 1, Chem.BondType.DOUBLE: 2, Chem.BondType.TRIPLE: 3, Chem.BondType.AROMATIC: 4}
BOND_SLOTS = len(_BOND_TYPES) + 1


class Graph(NamedTuple):
    atoms: torch.Tensor  # [atoms, features]
    edges: torch.Tensor  # [3, 2 * bonds]: source, target, bond type


def molecule_of(definition: Definition) -> Chem.Mol | None:
    molecule = parse(definition.smiles) if definition.smiles else None
    if molecule is not None and definition.hidden_atom is not None:
        molecule = Chem.Mol(molecule)
        molecule.GetAtomWithIdx(definition.hidden_atom).SetAtomicNum(0)
    return molecule


def graph_of(molecule: Chem.Mol | None) -> Graph:
    """No structure is a single node, whose learned vector stands for the missing graph."""
    if molecule is None:
        return Graph(torch.full((1, len(_SLOTS)), _NO_STRUCTURE), torch.zeros(3, 0, dtype=torch.long))
    rings = molecule.GetRingInfo()
    atoms = [
        (
            atom.GetAtomicNum(),
            atom.GetDegree(),
            atom.GetTotalNumHs(),
            atom.GetFormalCharge() + 2,
            atom.GetIsAromatic(),
            rings.MinAtomRingSize(index),
        )
        for index, atom in enumerate(atoms_of(molecule))
    ]
    bonds = [
        (bond.GetBeginAtomIdx(), bond.GetEndAtomIdx(), _BOND_TYPES.get(bond.GetBondType(), 0))
        for bond in map(molecule.GetBondWithIdx, range(molecule.GetNumBonds()))
    ]
    one_way = np.array(bonds, dtype=np.int64).reshape(-1, 3).T
    return Graph(
        torch.from_numpy(np.array(atoms, dtype=np.int64).clip(0, _SLOTS - 1) + _FIRST_SLOTS),
        torch.from_numpy(np.concatenate([one_way, one_way[[1, 0, 2]]], axis=1)),
    )


def joined(graphs: Sequence[Graph]) -> Graph:
    """One graph of many pieces."""
    edges, first = [], 0
    for graph in graphs:
        edges.append(graph.edges + torch.tensor([[first], [first], [0]]))
        first += len(graph.atoms)
    return Graph(torch.cat([graph.atoms for graph in graphs]), torch.cat(edges, dim=1))
