"""Trivial names, from the PubChem-derived tables of the `chemicals` package, guarded against their wrong entries."""

import re
import zlib
from array import array
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from rdkit import Chem

from engine.caching import loaded_once
from engine.chemistry import molecules
from engine.chemistry.groups import has_group
from engine.linking.opsin import package_folder

_FILES = [f"chemical identifiers {part}.tsv" for part in ("pubchem small", "example user db", "pubchem large")]
_CAS_COLUMN, _SMILES_COLUMN, _KEY_COLUMN, _FIRST_NAME_COLUMN = 1, 4, 6, 7
# PubChem lists the best-attested synonyms first; the tail holds brand names and depositors' mistakes.
_TRUSTED_NAMES = 16
_CHEMICAL_ENDING = re.compile(r"(?:[aeioy]ne|ole?|ate|ide|yde|acid|[a-z]{4}(?:in|ose|ite)|nitrile|ether|ester)$")
_NAMED_ELEMENTS = {
    "Cl": r"chlor(?!ophyll|ogen)",
    "Br": "brom(?!ine$)",
    "I": "(?<!per)iod",
    "F": "fluor(?!en|esc|anth)",
    "S": "sulf|thio|thia|mercapt",
    "P": "phosph",
    "N": "nitr|amin|amid|cyano|ammon|azol|pyridin",
    "Na": "sodium",
    "K": "potassium",
    "Li": "lithium",
    "Ca": "calcium",
    "Mg": "magnesium",
    "Pd": "pallad",
    "Cu": "copper|cupr",
    "Zn": "zinc",
}
_ENDING_GROUPS = {
    "oside": "sugar",
    "aldehyde": "formyl",
    "nitrile": "cyano",
    "sterol": "polycycle",
    "lactone": "oxygen",
}
_NON_METALS = 7  # at the head of that table


def _cells(line: bytes) -> list[bytes]:
    last = _FIRST_NAME_COLUMN + _TRUSTED_NAMES
    return line.rstrip().split(b"\t", last)[:last]


@loaded_once(1)
def _index() -> NDArray[np.uint64]:
    """Sorted numbers, each a name's or InChIKey's checksum, then its row's offset and file. Rows stay on disk."""
    checksums, places, counts = array("I"), [], []
    for number, file in enumerate(_FILES):
        offset = 0
        with (package_folder("chemicals") / "Identifiers" / file).open("rb") as rows:
            for line in rows:
                names = _cells(line.lower())[_KEY_COLUMN:]
                checksums.extend(map(zlib.crc32, names))
                places.append(offset * len(_FILES) + number)
                counts.append(len(names))
                offset += len(line)
    return np.sort(np.array(checksums, np.uint64) << np.uint64(32) | np.repeat(np.array(places, np.uint64), counts))


def rows() -> Iterator[tuple[str, list[str]]]:
    """Every row's SMILES and lower-cased names."""
    for file in _FILES:
        with (package_folder("chemicals") / "Identifiers" / file).open("rb") as lines:
            for cells in map(_cells, lines):
                yield cells[_SMILES_COLUMN].decode(), [cell.lower().decode() for cell in cells[_FIRST_NAME_COLUMN:]]


def _rows_with(wanted: bytes) -> Iterator[list[bytes]]:
    """Those whose checksums fit, which may be by chance."""
    index = _index()
    first = zlib.crc32(wanted) << 32
    start, end = index.searchsorted(np.array([first, first | 0xFFFFFFFF], np.uint64))
    for key in set(index[start:end].tolist()):
        offset, number = divmod(key - first, len(_FILES))
        with (package_folder("chemicals") / "Identifiers" / _FILES[number]).open("rb") as rows:
            rows.seek(offset)
            yield _cells(rows.readline())


def entries(name: str) -> list[tuple[int, str]]:
    """Every (rank among the compound's names, SMILES) that the tables give, unguarded, best first."""
    wanted = name.lower().encode(errors="replace")
    found = []
    for cells in _rows_with(wanted):
        names = [cell.lower() for cell in cells[_FIRST_NAME_COLUMN:]]
        if wanted in names:
            found.append((names.index(wanted), cells[_SMILES_COLUMN].decode()))
    return sorted(found)


def registry_numbers(inchi_key: str) -> list[str]:
    wanted = inchi_key.encode()
    return sorted(cells[_CAS_COLUMN].decode() for cells in _rows_with(wanted.lower()) if cells[_KEY_COLUMN] == wanted)


def is_abbreviation(name: str) -> bool:
    """Public tables give short names to many things: THF is also tetrahydrofolic acid."""
    return len(name) < 6 or not re.search(r"[A-Za-z][a-z]{3}|[A-Z]{8}|[A-Z]-?\d{3}", name)


def has_named_elements(name: str, molecule: Chem.Mol, *, lenient: bool = False) -> bool:
    """A drug's name may hold a syllable by chance, so a `lenient` check asks only about the metals."""
    symbols = {atom.GetSymbol() for atom in molecule.GetAtoms()}
    stems = list(_NAMED_ELEMENTS.items())[_NON_METALS if lenient else 0 :]
    return all(symbol in symbols or not re.search(stem, name) for symbol, stem in stems)


def fits(name: str, molecule: Chem.Mol) -> bool:
    """Whether the structure has the elements that the name speaks of, and no counter-ion that it does not."""
    atoms = list(molecule.GetAtoms())
    if not has_named_elements(name, molecule):
        return False
    if any(name.endswith(ending) and not has_group(molecule, group) for ending, group in _ENDING_GROUPS.items()):
        return False
    # The tables write many metal compounds as loose atoms, in the wrong proportions.
    if Chem.GetFormalCharge(molecule) or any(atom.GetIsotope() or atom.GetNumRadicalElectrons() for atom in atoms):
        return False
    if len(Chem.GetMolFrags(molecule)) > 1:
        return " " in name
    # A lone "-ate" is an ion or half an ester's name, which the tables give to the acid.
    return not (name.endswith("ate") and has_group(molecule, "free_oxoacid"))


def look_up(name: str) -> str | None:
    """The SMILES, if the name is a word rather than an abbreviation and the tables are of one mind about it."""
    if is_abbreviation(name):
        return None
    name = name.lower()
    fitting = [
        (rank, molecule)
        for rank, smiles in entries(name)
        # Brand names are often everyday words, so a name that is not the compound's own must look chemical.
        if (rank < 2 or _CHEMICAL_ENDING.search(name))
        and (molecule := molecules.parse(smiles))
        and fits(name, molecule)
    ]
    best = [molecule for rank, molecule in fitting if rank < 2] or [molecule for _, molecule in fitting]
    for isomeric in (True, False):
        if len(agreed := {Chem.MolToSmiles(molecule, isomericSmiles=isomeric) for molecule in best}) == 1:
            return str(agreed.pop())
    return None
