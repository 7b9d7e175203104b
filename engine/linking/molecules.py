"""SMILES to RDKit molecules: quiet, cached and bounded in size."""

from functools import lru_cache

from rdkit import Chem, rdBase

from engine.limits import MAX_ATOMS

_MAX_SMILES_CHARACTERS = 20 * MAX_ATOMS
_NOT_METALS = (0, 1, 2, 5, 6, 7, 8, 9, 10, 14, 15, 16, 17, 18, 33, 34, 35, 36, 52, 53, 54)
METAL = "[" + ";".join(f"!#{number}" for number in _NOT_METALS) + "]"


@lru_cache(maxsize=1024)
def parse(smiles: str) -> Chem.Mol | None:
    """The molecule, or None if the SMILES is invalid or too large. It is shared: copy it before changing it."""
    # RDKit would read whatever follows a space as the molecule's title.
    if len(smiles) > _MAX_SMILES_CHARACTERS or not smiles.isascii() or len(smiles.split()) != 1:
        return None
    with rdBase.BlockLogs():
        if len(smiles) > MAX_ATOMS:
            # Ring perception is what takes long in a huge molecule, so count the atoms without it.
            unchecked = Chem.MolFromSmiles(smiles, sanitize=False)
            if unchecked is None or unchecked.GetNumAtoms() > MAX_ATOMS:
                return None
        return Chem.MolFromSmiles(smiles)


def canonical(smiles: str) -> str | None:
    molecule = parse(smiles)
    return None if molecule is None else str(Chem.MolToSmiles(molecule))


@lru_cache(maxsize=256)
def _pattern(smarts: str) -> Chem.Mol:
    return Chem.MolFromSmarts(smarts)


def has(molecule: Chem.Mol, smarts: str) -> bool:
    return bool(molecule.HasSubstructMatch(_pattern(smarts)))
