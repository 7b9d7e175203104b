"""SMILES to RDKit molecules: quiet, cached and bounded in size."""

from collections.abc import Iterator
from functools import lru_cache

from rdkit import Chem, rdBase

from engine.limits import MAX_ATOMS

_MAX_SMILES_CHARACTERS = 20 * MAX_ATOMS
_RADICAL_FORMERS = frozenset({5, 6, 7, 8, 9, 14, 15, 16, 17, 35, 53})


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


@lru_cache(maxsize=4096)
def canonical(smiles: str) -> str | None:
    molecule = parse(smiles)
    return None if molecule is None else str(Chem.MolToSmiles(molecule))


def atoms_of(molecule: Chem.Mol) -> Iterator[Chem.Atom]:
    """Several times as fast as `GetAtoms`."""
    return map(molecule.GetAtomWithIdx, range(molecule.GetNumAtoms()))


def is_radical(molecule: Chem.Mol) -> bool:
    """RDKit also counts the unpaired electrons of metals, which are no sign of a misreading."""
    return any(atom.GetNumRadicalElectrons() and atom.GetAtomicNum() in _RADICAL_FORMERS for atom in atoms_of(molecule))
