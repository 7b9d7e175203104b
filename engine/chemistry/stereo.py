"""Keeps a structure from claiming more stereochemistry than its name does."""

import re

from rdkit import Chem

from engine.chemistry import molecules

_RACEMIC = re.compile(
    r"(?i:(?<![a-z])(?:rac|racemic|rel|d,?/?l)(?![a-z]))|±|\+ ?/? ?-\)|\+/-|"
    r"(?<![A-Za-z])(?:RS|SR|R[,/]S|[RS] ?\*)(?![A-Za-z])"
)
_RELATIVE = re.compile(r"(?i)(?<![a-z])(\()?(?:cis|trans|endo|exo|syn|anti|threo|erythro)(?(1)\))[- ]")
_ABSOLUTE = re.compile(r"(?<![A-Z])[RS](?=[,)\]-])|(?<![A-Za-z])[DL]\)?-")
# OPSIN takes an amino acid with no D or L to be L.
_AMINO_ACID = re.compile(
    r"(?i)(?:alan|argin|asparag|cyste|glutam|histid|leuc|lys|methion|prol|ser|threon|tyros|val|ornith)in|aspart|glutam|tryptoph"
)

_DESCRIPTORS = r"\((?:[-+±/]{1,3}|(?>\d{0,2}[ab]?'*[RSEZrs]{1,2}\*?[,/ ]{0,2}){1,20})\)"
_PREFIX = re.compile(rf"(?:(?:{_DESCRIPTORS}|(?i:rac|racemic|dl)|[DL])[- ])+")

ONE_HAND = "The name does not say which enantiomer, so none is drawn."
NOT_PLACED = "Some of the name's stereochemistry cannot be placed, and is not drawn."


def is_racemic(name: str) -> bool:
    return bool(_RACEMIC.search(name))


def without_prefix(name: str) -> str | None:
    """BINAP from "(R)-(+)-BINAP"; None if there is no such prefix."""
    return name[prefix.end() :] if (prefix := _PREFIX.match(name)) else None


def flattened(smiles: str) -> str | None:
    return molecules.canonical(smiles.replace("@", ""))


def absolute_part(name: str) -> str | None:
    """For a name with both kinds of descriptor, the name without the relative ones."""
    if _RELATIVE.search(name) and _ABSOLUTE.search(name):
        return _RELATIVE.sub("", name)
    return None


def _centres(molecule: Chem.Mol) -> set[int]:
    return {atom.GetIdx() for atom in molecule.GetAtoms() if atom.GetChiralTag() != Chem.ChiralType.CHI_UNSPECIFIED}


def as_named(name: str, smiles: str, absolute_smiles: str | None = None) -> tuple[str, str | None]:
    """The SMILES without the centres whose hand the name leaves open, and a note if there were any.

    `absolute_smiles` is OPSIN's reading of `absolute_part(name)`, whose atoms come in the same order.
    """
    molecule = molecules.parse(smiles)
    if molecule is None or "@" not in smiles:
        return smiles, None
    if is_racemic(name) or (_AMINO_ACID.search(name) and not _ABSOLUTE.search(name)):
        open_centres = _centres(molecule)
    elif _RELATIVE.search(name):
        absolute = molecules.parse(absolute_smiles) if absolute_smiles else None
        open_centres = _centres(molecule) - (_centres(absolute) if absolute else set())
    else:
        return smiles, None
    mirrored, flat = Chem.Mol(molecule), Chem.Mol(molecule)
    for index in open_centres:
        mirrored.GetAtomWithIdx(index).InvertChirality()
        flat.GetAtomWithIdx(index).SetChiralTag(Chem.ChiralType.CHI_UNSPECIFIED)
    # trans-1,4-Disubstituted rings and meso compounds are their own mirror images, so the name says it all.
    if molecules.canonical(Chem.MolToSmiles(mirrored)) == Chem.MolToSmiles(molecule):
        return smiles, None
    return str(Chem.MolToSmiles(flat)), ONE_HAND
