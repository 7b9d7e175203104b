"""Words that name a functional group, and the atoms that they name. The table is model-written."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from rdkit import Chem

from engine.chemistry.groups import atoms_in
from engine.datasets.splits import is_held_out

# Smaller molecules are the solvents and reagents of every procedure, which training cannot do without.
_SMALLEST_HELD_OUT = 11


# The first word names the group. Each group holds only its own atoms, not their neighbours.
_GROUPS = {
    "ester esterified carbonyloxy alkoxycarbonyl methoxycarbonyl ethoxycarbonyl": "ester",
    "lactone": "cyclic_acyl_oxygen",
    "carboxylic carboxy carboxyl cooh": "carboxy",
    "carboxylate": "acyloxy",
    "acid acidic": "oxoacid",
    "ketone keto ketonic": "ketone",
    "aldehyde formyl aldehydic carbaldehyde": "formyl",
    "carbonyl oxo": "carbonyl",
    "acyl": "acyl",
    "acetyl acetate acetoxy": "acetyl",
    "anhydride": "anhydride",
    "carbonate": "carbonate_core",
    "amide amido carboxamide carbamoyl acetamide acetamido benzamide anilide peptide": "carbamoyl",
    "lactam": "cyclic_acyl_nitrogen",
    "imide": "imide",
    "carbamate urethane boc": "carbamate",
    "urea ureido thiourea": "urea_or_thio",
    "amine amino": "amine",
    "aniline": "aniline_nitrogen",
    "ammonium": "ammonium",
    "imine imino": "imino",
    "oxime": "oxime",
    "hydrazine hydrazide hydrazone": "hydrazino",
    "amidine guanidine guanidino": "amidine",
    "nitrile cyano cyanide carbonitrile": "cyano",
    "nitro": "nitro_group",
    "azide azido": "azide",
    "azo diazo": "azo_nitrogens",
    "isocyanate isothiocyanate": "isocyanate_or_thio",
    "hydroxy hydroxyl alcohol alcoholic ol oh": "hydroxyl",
    "phenol phenolic": "aryl_hydroxyl",
    "ether alkoxy ethoxy ethereal": "ether",
    "methoxy": "methoxy",
    "epoxide epoxy oxirane": "epoxide",
    "acetal ketal": "acetal",
    "peroxide peroxy hydroperoxide": "peroxide",
    "fluoro fluorine fluoride fluorinated": "fluorine",
    "trifluoromethyl": "trifluoromethyl",
    "chloro chlorine chloride chlorinated": "chlorine",
    "bromo bromine bromide brominated": "bromine",
    "iodo iodine iodide iodinated": "iodine",
    "halo halogen halide halogenated": "halogen",
    "thiol sulfanyl mercapto mercaptan sulfhydryl": "sulfanyl",
    "sulfide thioether thio": "divalent_sulfur",
    "sulfoxide sulfinyl": "sulfoxide",
    "sulfone sulfonyl": "sulfonyl",
    "sulfonamide sulfamoyl": "sulfonamide",
    "sulfonic sulfo sulfonate sulfate": "sulfo",
    "sulfur": "sulfur",
    "phosphate phosphonate phosphonic phospho": "phosphate",
    "phosphine phosphorus": "phosphorus",
    "boronic boronate borane": "boron_oxygens",
    "boron": "boron",
    "silyl silane silicon trimethylsilyl": "silicon",
    "alkene olefin olefinic vinyl double unsaturated alkenyl": "olefinic_bond",
    "alkyne acetylenic alkynyl ethynyl acetylene": "alkyne",
    "triple": "triple_bond",
    "methyl": "methyl",
    "phenyl benzene aryl arene": "benzene",
    "aromatic": "aromatic",
    "heterocycle heterocyclic heteroaromatic": "ring_heteroatom",
    "pyridine pyridyl": "pyridine",
    "pyrimidine": "pyrimidine",
    "furan furyl": "furan",
    "thiophene thienyl": "thiophene",
    "pyrrole indole": "pyrrole",
    "imidazole": "imidazole",
    "pyrazole": "pyrazole",
    "thiazole": "thiazole",
    "piperidine": "piperidine",
    "piperazine": "piperazine",
    "morpholine": "morpholine",
    "nitrogen": "nitrogen",
    "oxygen": "oxygen",
    "metal": "common_metal",
}


class Group(NamedTuple):
    words: tuple[str, ...]
    id: str  # in the table of groups


class Naming(NamedTuple):
    place: int  # of the word
    group: str
    atoms: set[int]


GROUPS = [Group(tuple(words.split()), id) for words, id in _GROUPS.items()]
_BY_WORD = {word: group for group in GROUPS for word in group.words}
_COUNTED = re.compile(r"(?:mono|di|tri|tetra|poly|organo)?(.+?)s?")


def group_named(word: str) -> Group | None:
    """Also reads "esters", "dibromo" and "organochlorine"."""
    counted = _COUNTED.fullmatch(word.lower())
    return _BY_WORD.get(word.lower()) or (_BY_WORD.get(counted[1]) if counted else None)


def groups_named(molecule: Chem.Mol, words: Sequence[str]) -> list[Naming]:
    """The words that name a group which the molecule has."""
    groups = {place: group for place, word in enumerate(words) if (group := group_named(word))}
    namings = (Naming(place, group.words[0], atoms_in(molecule, group.id)) for place, group in groups.items())
    return [naming for naming in namings if naming.atoms]


def is_held_out_molecule(molecule: Chem.Mol) -> bool:
    """A tenth of all molecules, with their stereoisomers, are kept from training so that attention can be measured."""
    if molecule.GetNumAtoms() < _SMALLEST_HELD_OUT:
        return False
    return is_held_out(Chem.MolToSmiles(molecule, isomericSmiles=False), 10)
