"""Words that name a functional group, and the atoms that they name. The table is model-written."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from rdkit import Chem

from engine.entity_typing.ontology import TYPES
from engine.entity_typing.structure_rules import matching_atoms
from engine.evaluation.splits import is_held_out

# Smaller molecules are the solvents and reagents of every procedure, which training cannot do without.
_SMALLEST_HELD_OUT = 11


def _rule(*type_ids: str) -> str:
    return " ".join(TYPES[type_id].smarts for type_id in type_ids)


# The first word names the group. Each pattern holds only the group's own atoms, not their neighbours.
_GROUPS: dict[str, str] = {
    "ester esterified carbonyloxy alkoxycarbonyl methoxycarbonyl ethoxycarbonyl": _rule("Esters"),
    "lactone": "[#6;R](=O)@[#8]",
    "carboxylic carboxy carboxyl cooh": "[CX3](=O)[OH,O-]",
    "carboxylate": "[CX3;$(C[#6])](=O)O",
    "acid acidic": "[C,S,P](=O)[OH,O-] B[OH]",
    "ketone keto ketonic": _rule("Ketones"),
    "aldehyde formyl aldehydic carbaldehyde": "[CX3;H1,H2]=O",
    "carbonyl oxo": "[#6X3]=O",
    "acyl": "[CX3;$(C[#6])]=O",
    "acetyl acetate acetoxy": "[CH3]C=O",
    "anhydride": _rule("Anhydrides"),
    "carbonate": "C(=O)(O)O",
    "amide amido carboxamide carbamoyl acetamide acetamido benzamide anilide peptide": "[CX3](=O)[#7]",
    "lactam": "[#6;R](=O)@[#7]",
    "imide": "O=C[NX3]C=O",
    "carbamate urethane boc": _rule("Carbamates"),
    "urea ureido thiourea": _rule("Ureas"),
    "amine amino": _rule("Amines"),
    "aniline": "[NX3;$(Nc1ccccc1)]",
    "ammonium": "[NX4+]",
    "imine imino": "C=[NX2]",
    "oxime": "C=NO",
    "hydrazine hydrazide hydrazone": "[NX3]N",
    "amidine guanidine guanidino": _rule("Amidines"),
    "nitrile cyano cyanide carbonitrile": "C#[NX1]",
    "nitro": "[N+](=O)[O-]",
    "azide azido": _rule("Azides"),
    "azo diazo": "[NX2]=[NX2] [N+;$(N=[#6])]=[N-]",
    "isocyanate isothiocyanate": _rule("Isocyanates"),
    "hydroxy hydroxyl alcohol alcoholic ol oh": _rule("Hydroxyl_Group"),
    "phenol phenolic": "[OH;$(Oc)]",
    "ether alkoxy ethoxy ethereal": _rule("Ethers"),
    "methoxy": "[OX2;$(O([CH3])[#6;!$(C=O)])]",
    "epoxide epoxy oxirane": _rule("Epoxides"),
    "acetal ketal": _rule("Acetals"),
    "peroxide peroxy hydroperoxide": _rule("Peroxides"),
    "fluoro fluorine fluoride fluorinated": "F",
    "trifluoromethyl": "C(F)(F)F",
    "chloro chlorine chloride chlorinated": "Cl",
    "bromo bromine bromide brominated": "Br",
    "iodo iodine iodide iodinated": "I",
    "halo halogen halide halogenated": "[F,Cl,Br,I]",
    "thiol sulfanyl mercapto mercaptan sulfhydryl": "[SX2H,SX1-]",
    "sulfide thioether thio": "[SX2H0]",
    "sulfoxide sulfinyl": _rule("Sulfoxides"),
    "sulfone sulfonyl": "[SX4](=O)=O",
    "sulfonamide sulfamoyl": _rule("Sulfonamides"),
    "sulfonic sulfo sulfonate sulfate": "[SX4](=O)(=O)O",
    "sulfur": "[#16]",
    "phosphate phosphonate phosphonic phospho": "P~O",
    "phosphine phosphorus": "[#15]",
    "boronic boronate borane": "[#5] [#5]O",
    "boron": "[#5]",
    "silyl silane silicon trimethylsilyl": "[Si]",
    "alkene olefin olefinic vinyl double unsaturated alkenyl": "C=C",
    "alkyne acetylenic alkynyl ethynyl acetylene": "C#C",
    "triple": "*#*",
    "methyl": "[CH3]",
    "phenyl benzene aryl arene": "c1ccccc1",
    "aromatic": "a",
    "heterocycle heterocyclic heteroaromatic": "[#7,#8,#16;R]",
    "pyridine pyridyl": "n1ccccc1",
    "pyrimidine": "n1cnccc1",
    "furan furyl": "o1cccc1",
    "thiophene thienyl": "s1cccc1",
    "pyrrole indole": "n1cccc1",
    "imidazole": "n1cncc1",
    "pyrazole": "n1nccc1",
    "thiazole": "s1cncc1",
    "piperidine": "N1CCCCC1",
    "piperazine": "N1CCNCC1",
    "morpholine": "N1CCOCC1",
    "nitrogen": "[#7]",
    "oxygen": "[#8]",
    "metal": "[#3,#11,#12,#13,#19,#20,#22,#26,#27,#28,#29,#30,#44,#45,#46,#47,#50,#55,#77,#78]",
}


class Group(NamedTuple):
    words: tuple[str, ...]
    smarts: str


class Naming(NamedTuple):
    place: int  # of the word
    group: str
    atoms: set[int]


GROUPS = [Group(tuple(words.split()), smarts) for words, smarts in _GROUPS.items()]
_BY_WORD = {word: group for group in GROUPS for word in group.words}
_COUNTED = re.compile(r"(?:mono|di|tri|tetra|poly|organo)?(.+?)s?")


def _group_named(word: str) -> Group | None:
    """Also reads "esters", "dibromo" and "organochlorine"."""
    counted = _COUNTED.fullmatch(word.lower())
    return _BY_WORD.get(word.lower()) or (_BY_WORD.get(counted[1]) if counted else None)


def groups_named(molecule: Chem.Mol, words: Sequence[str]) -> list[Naming]:
    """The words that name a group which the molecule has."""
    groups = {place: group for place, word in enumerate(words) if (group := _group_named(word))}
    namings = (Naming(place, group.words[0], matching_atoms(molecule, group.smarts)) for place, group in groups.items())
    return [naming for naming in namings if naming.atoms]


def is_held_out_molecule(molecule: Chem.Mol) -> bool:
    """A tenth of all molecules, with their stereoisomers, are kept from training so that attention can be measured."""
    if molecule.GetNumAtoms() < _SMALLEST_HELD_OUT:
        return False
    return is_held_out(Chem.MolToSmiles(molecule, isomericSmiles=False), 10)
