"""SMILES and InChI that stand in a text."""

import re

from rdkit import Chem, rdBase

from engine.chemistry import molecules

_SMILES = re.compile(r"(?:\[[\w@+:-]{1,12}\]|Cl|Br|[BCNOPSFIcnops\d()=#/\\.%-])+")
# A formula, an abbreviation or a peak's assignment has no ring closure, stereocentre or branch that is closed.
_ONLY_SMILES = re.compile(r"[cn][1-9]|@|([1-9])[^\d]{3,}\1(?!\d)|CC\((?:=O|C)\)|\(=O\)[A-Z]{2}")
_FEWEST_ATOMS = 5


def read(written: str) -> str | None:
    """The SMILES, if the word can only be an InChI or a SMILES."""
    if written.startswith("InChI=") and written.isascii():
        with rdBase.BlockLogs():
            molecule = Chem.MolFromInchi(written)
        return molecules.canonical(Chem.MolToSmiles(molecule)) if molecule else None
    if not _SMILES.fullmatch(written) or not _ONLY_SMILES.search(written):
        return None
    molecule = molecules.parse(written)
    return molecules.canonical(written) if molecule and molecule.GetNumAtoms() >= _FEWEST_ATOMS else None
