"""Keeps a structure from claiming more stereochemistry than its name does."""

import re
from typing import NamedTuple

from rdkit import Chem, rdBase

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

RELATIVE_ONLY = "The name gives the relative configuration, but no enantiomer."
NOT_GIVEN = "Its stereochemistry is not drawn in full: it may be a racemate, or the source may not give it."
_ONE_OF_TWO = re.compile(r"(?i:(?<![a-z])rel(?![a-z]))|[RS] ?\*")
_ONE_DESCRIPTOR = re.compile(r"(?:\([-+]\)-)?\(\d{0,2}([RS])\)-(?:\([-+]\)-)?")


class Named(NamedTuple):
    smiles: str
    note: str | None = None
    cxsmiles: str | None = None


def is_amino_acid(name: str) -> bool:
    return bool(_AMINO_ACID.search(name))


def has_open_centres(smiles: str) -> bool:
    if (molecule := molecules.parse(smiles)) is None:
        return False
    found = Chem.FindPotentialStereo(Chem.Mol(molecule))
    return any(
        info.type == Chem.StereoType.Atom_Tetrahedral
        and info.specified == Chem.StereoSpecified.Unspecified
        and molecule.GetAtomWithIdx(info.centeredOn).GetAtomicNum() == 6
        for info in found
    )


def with_hand(prefixed: str, smiles: str) -> str | None:
    """The enantiomer that "(S)-" picks of a compound with one stereocentre."""
    descriptor, molecule = _ONE_DESCRIPTOR.match(prefixed), molecules.parse(smiles.replace("@", ""))
    if not descriptor or molecule is None or _PREFIX.match(prefixed, descriptor.end()):
        return None
    found = Chem.FindMolChiralCenters(
        molecule := Chem.Mol(molecule), includeUnassigned=True, useLegacyImplementation=False
    )
    if len(found) != 1:
        return None
    for tag in (Chem.ChiralType.CHI_TETRAHEDRAL_CW, Chem.ChiralType.CHI_TETRAHEDRAL_CCW):
        molecule.GetAtomWithIdx(found[0][0]).SetChiralTag(tag)
        handed = Chem.MolFromSmiles(Chem.MolToSmiles(molecule))
        if [hand for _, hand in Chem.FindMolChiralCenters(handed, useLegacyImplementation=False)] == [descriptor[1]]:
            return str(Chem.MolToSmiles(handed))
    return None


def with_relative_stereo(smiles: str, cxsmiles: str | None) -> Chem.Mol | None:
    """The molecule of `cxsmiles`, with its atoms in the order of `smiles`. It may be shared."""
    plain = molecules.parse(smiles)
    if plain is None or not cxsmiles or not molecules.parse(cxsmiles.partition(" ")[0]):
        return plain
    with rdBase.BlockLogs():
        relative = Chem.MolFromSmiles(cxsmiles)
    order = relative.GetSubstructMatch(plain) if relative and relative.GetNumAtoms() == plain.GetNumAtoms() else ()
    return Chem.RenumberAtoms(relative, list(order)) if order else plain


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


def centres(molecule: Chem.Mol) -> set[int]:
    return {atom.GetIdx() for atom in molecule.GetAtoms() if atom.GetChiralTag() != Chem.ChiralType.CHI_UNSPECIFIED}


def as_named(name: str, smiles: str, absolute_smiles: str | None = None) -> Named:
    """The SMILES without the centres whose hand the name leaves open, and a note if there were any.

    `absolute_smiles` is OPSIN's reading of `absolute_part(name)`, whose atoms come in the same order.
    """
    molecule = molecules.parse(smiles)
    if molecule is None or "@" not in smiles:
        return Named(smiles)
    if is_racemic(name) or (_AMINO_ACID.search(name) and not _ABSOLUTE.search(name)):
        open_centres = centres(molecule)
    elif _RELATIVE.search(name):
        absolute = molecules.parse(absolute_smiles) if absolute_smiles else None
        open_centres = centres(molecule) - (centres(absolute) if absolute else set())
    else:
        return Named(smiles)
    mirrored, flat = Chem.Mol(molecule), Chem.Mol(molecule)
    for index in open_centres:
        mirrored.GetAtomWithIdx(index).InvertChirality()
        flat.GetAtomWithIdx(index).SetChiralTag(Chem.ChiralType.CHI_UNSPECIFIED)
    # trans-1,4-Disubstituted rings and meso compounds are their own mirror images, so the name says it all.
    if molecules.canonical(Chem.MolToSmiles(mirrored)) == Chem.MolToSmiles(molecule):
        return Named(smiles)
    if len(open_centres) < 2 or not (is_racemic(name) or _RELATIVE.search(name)) or _has_loose_pairs(name):
        return Named(str(Chem.MolToSmiles(flat)), ONE_HAND)
    relative = Chem.RWMol(molecule)
    kind = Chem.StereoGroupType.STEREO_OR if _ONE_OF_TWO.search(name) else Chem.StereoGroupType.STEREO_AND
    relative.SetStereoGroups([Chem.CreateStereoGroup(kind, relative, sorted(open_centres))])
    return Named(str(Chem.MolToSmiles(flat)), RELATIVE_ONLY, str(Chem.MolToCXSmiles(relative)))


def _has_loose_pairs(name: str) -> bool:
    """Whether OPSIN gave some centres a hand that the name does not tie to the others, as in "DL-leucyl-DL-valine"."""
    is_mixed = "RS" in name and re.search(r"\d[RS][,)]", name)
    return is_amino_acid(name) or bool(is_mixed) or len(_RELATIVE.findall(name)) > 1 or name.count("(RS)") > 0
