"""Searches for a substructure that a user has typed."""

import time
from collections.abc import Callable

from rdkit import Chem, rdBase

from engine import limits
from engine.errors import ChemLensError


def _with_aromatic_rings(pattern: Chem.Mol, smarts: str) -> Chem.Mol:
    """Drawing programs copy benzene as C1=CC=CC=C1, which as SMARTS matches no aromatic ring."""
    options = Chem.SmilesParserParams()
    options.removeHs = False
    molecule = Chem.MolFromSmiles(smarts, options) if pattern.GetNumAtoms() <= limits.MAX_ATOMS else None
    if not molecule or molecule.GetNumAtoms() != pattern.GetNumAtoms():
        return pattern
    editable = Chem.RWMol(pattern)
    for atom in molecule.GetAromaticAtoms():
        typed = pattern.GetAtomWithIdx(atom.GetIdx())
        if not typed.GetIsAromatic():
            hydrogens = f";H{typed.GetNumExplicitHs()}" if typed.GetNumExplicitHs() else ""
            charge = f";{atom.GetFormalCharge():+}" if atom.GetFormalCharge() else ""
            editable.ReplaceAtom(atom.GetIdx(), Chem.AtomFromSmarts(f"[#{atom.GetAtomicNum()};a{hydrogens}{charge}]"))
    for bond in molecule.GetBonds():
        if bond.GetIsAromatic():
            own = pattern.GetBondBetweenAtoms(bond.GetBeginAtomIdx(), bond.GetEndAtomIdx())
            editable.ReplaceBond(own.GetIdx(), Chem.BondFromSmarts(":"))
    return editable.GetMol()


def _pattern(smarts: str) -> Chem.Mol:
    with rdBase.BlockLogs():
        readable = smarts.isascii() and len(smarts.split()) == 1 and len(smarts) <= limits.MAX_NAME_CHARACTERS
        pattern = Chem.MolFromSmarts(smarts) if readable else None
        if pattern is None:
            raise ChemLensError("The substructure is not valid SMARTS; write it like c[Br,I] or C(=O)[OH].")
        return Chem.MergeQueryHs(_with_aromatic_rings(pattern, smarts))


def matcher(smarts: str) -> Callable[[Chem.Mol], tuple[int, ...]]:
    """Gives the atoms of a molecule's first match. All its calls share one time limit."""
    pattern = _pattern(smarts.strip())
    deadline = time.monotonic() + limits.SUBSTRUCTURE_SECONDS

    def in_time(*_atoms: Chem.Atom) -> bool:
        return time.monotonic() < deadline

    def match(molecule: Chem.Mol) -> tuple[int, ...]:
        # One match can take years. Refusing every pair of atoms is the only way to end it early.
        parameters = Chem.SubstructMatchParameters()
        parameters.setExtraAtomCheckFunc(in_time)
        atoms = molecule.GetSubstructMatch(pattern, parameters)
        if not in_time():
            raise ChemLensError(
                f"The substructure search took over {limits.SUBSTRUCTURE_SECONDS:g} seconds; "
                "make the pattern more specific, with fewer wildcards and separate parts."
            )
        return tuple(atoms)

    return match
