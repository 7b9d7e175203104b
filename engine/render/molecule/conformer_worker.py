"""Reads a SMILES on standard input and writes a 3D mol block, or nothing where the molecule will not embed.

It is a process of its own because RDKit checks its time limit only between attempts, and one can take a minute.
"""

import sys

from rdkit import Chem
from rdkit.Chem import rdDistGeom, rdForceFieldHelpers, rdMolTransforms

_GAP_ANGSTROMS = 3.0


def _set_fragments_apart(molecule: Chem.Mol) -> None:
    """RDKit embeds every ion of a salt about the origin, one inside another."""
    conformer = molecule.GetConformer()
    positions, edge = conformer.GetPositions(), 0.0
    for fragment in map(list, Chem.GetMolFrags(molecule)):
        positions[fragment] -= positions[fragment].mean(axis=0)
        positions[fragment, 0] += edge - positions[fragment, 0].min()
        edge = positions[fragment, 0].max() + _GAP_ANGSTROMS
    conformer.SetPositions(positions)


def embed(smiles: str) -> str:
    molecule = Chem.AddHs(Chem.MolFromSmiles(smiles))
    parameters = rdDistGeom.ETKDGv3()
    parameters.randomSeed = 0
    parameters.useRandomCoords = True  # long chains seldom embed from the default start
    if rdDistGeom.EmbedMolecule(molecule, parameters) < 0:
        return ""
    if rdForceFieldHelpers.MMFFHasAllMoleculeParams(molecule):
        rdForceFieldHelpers.MMFFOptimizeMolecule(molecule)
    _set_fragments_apart(molecule)
    rdMolTransforms.CanonicalizeConformer(molecule.GetConformer())  # broadside to the viewer
    return str(Chem.MolToMolBlock(molecule))


if __name__ == "__main__":
    sys.stdout.write(embed(sys.stdin.read()))
