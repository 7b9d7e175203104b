"""Metal complexes written as formulas, and palladacycle precatalysts. Each is drawn as a metal beside its ligands."""

import re
from typing import NamedTuple

from rdkit import Chem

from engine.chemistry import molecules
from engine.linking import reagents
from engine.linking.condensed_formulas import ANIONS, METALS

_PPY = "[c-]1ccccc1-c1ccccn1"
# Ligands under the short forms that they have only within a formula. The reagent tables give the others.
_LIGANDS = {
    **{"cod": "C1=CCCC=CCC1", "COD": "C1=CCCC=CCC1", "nbd": "C1=CC2C=CC1C2", "coe": "C1=CCCCCCC1", "C2H4": "C=C"},
    **{"CO": "[C-]#[O+]", "dba": "O=C(/C=C/c1ccccc1)/C=C/c1ccccc1", "H2O": "O", "NH3": "N", "tht": "C1CCSC1"},
    **dict.fromkeys(["p-cymene", "cymene", "p-cym"], "Cc1ccc(cc1)C(C)C"),
    **{"MeCN": "CC#N", "CH3CN": "CC#N", "NCMe": "CC#N", "PhCN": "N#Cc1ccccc1", "thf": "C1CCOC1", "SMe2": "CSC"},
    **dict.fromkeys(["dme", "DME", "glyme"], "COCCOC"),
    **{"diglyme": "COCCOCCOC", "tmeda": "CN(C)CCN(C)C", "bpz": "c1cnc(cn1)-c1cnccn1", "C6H6": "c1ccccc1"},
    **{"Cp": "c1cc[cH-]c1", "Cp*": "Cc1c(C)c(C)[c-](C)c1C", "allyl": "C=C[CH2-]", "cinnamyl": "[CH2-]/C=C/c1ccccc1"},
    **{"ppy": _PPY, "dFppy": "[c-]1cc(F)cc(F)c1-c1ccccn1", "dF(Me)ppy": "[c-]1cc(F)cc(F)c1-c1ccc(C)cn1"},
    **dict.fromkeys(["dF(CF3)ppy", "dFCF3ppy"], "[c-]1cc(F)cc(F)c1-c1ccc(cn1)C(F)(F)F"),
    **{"esp": "[O-]C(=O)C(C)(C)Cc1cccc(CC(C)(C)C([O-])=O)c1", "oct": "CCCCCCCC([O-])=O", "TC": "[O-]C(=O)c1cccs1"},
    **dict.fromkeys(["tmhd", "TMHD", "dpm"], "CC(C)(C)C(=O)C=C([O-])C(C)(C)C"),
    **{"hfacac": "FC(F)(F)C(=O)C=C([O-])C(F)(F)F", "TMP": "CC1(C)CCCC(C)(C)[N-]1", "tfa": ANIONS["TFA"]},
    **dict.fromkeys(["BArF", "BArF4", "BARF"], "[B-]" + "(c1cc(cc(c1)C(F)(F)F)C(F)(F)F)" * 4),
    **ANIONS,
}
# Complexes reach oxidation states that simple salts do not.
_STATES = {
    **METALS,
    **{"Pd": (0, 2), "Ni": (0, 2), "Pt": (0, 2, 4), "Rh": (1, 2, 3), "Ir": (1, 3), "Ru": (0, 2, 3), "Co": (0, 1, 2, 3)},
    **{"Fe": (0, 2, 3), "Mn": (0, 1, 2, 3), "Cr": (0, 2, 3), "Mo": (0,), "W": (0,), "Re": (0, 1), "Os": (0, 2)},
}
_SHORT = re.compile("|".join(map(re.escape, sorted({*_LIGANDS, *_STATES}, key=len, reverse=True))))
_COUNT = re.compile(r"1[0-2]|[2-9]|")
_ISOMER = re.compile(r"^(?:fac|mer|cis|trans)-")
_PALLADACYCLE = re.compile(r"(?P<ligand>.+?)[- ]Pd[- ]?\(?G(?P<generation>[234])\)?|Pd[- ](?P<second>.+?)[- ]G([234])")
_GENERATIONS = {
    "2": "Nc1ccccc1-c1ccccc1[Pd]Cl",
    "3": "Nc1ccccc1-c1ccccc1[Pd]OS(C)(=O)=O",
    "4": "CNc1ccccc1-c1ccccc1[Pd]OS(C)(=O)=O",
}
_LONGEST = 70
_MOST_PARTS = 40
_CATALYTIC_METALS = frozenset({"Pd", "Ni", "Pt", "Rh", "Ir", "Ru", "Au"})


class Complex(NamedTuple):
    smiles: str
    is_catalyst: bool


def _ligand(name: str) -> str | None:
    if name in _LIGANDS:
        return _LIGANDS[name]
    entry = reagents.index().get(name) or reagents.index().get(name.upper()) if len(name) > 1 else None
    reagent = entry.reagent if entry else None
    is_ligand = reagent and (reagent.role == "ligand" or reagent.name in ("triphenylphosphine", "pyridine"))
    return reagent.smiles if reagent and is_ligand else None


def _closing(formula: str, start: int) -> int | None:
    depth = 0
    for place in range(start, len(formula)):
        depth += (formula[place] in "([{") - (formula[place] in ")]}")
        if not depth:
            return place
    return None


def _parts(formula: str) -> list[str] | None:
    """Each metal's symbol and each ligand's SMILES, as often as they occur."""
    if ligand := _ligand(formula):
        return [ligand]
    parts: list[str] = []
    start = 0
    while start < len(formula):
        if formula[start] in "([{" and (closing := _closing(formula, start)):
            found, start = _parts(formula[start + 1 : closing]), closing + 1
        elif named := next((end for end in range(len(formula), start + 2, -1) if _is_named(formula[start:end])), None):
            found, start = [_ligand(formula[start:named]) or ""], named
        elif short := _SHORT.match(formula, start):
            found, start = [_LIGANDS.get(short[0], short[0])], short.end()
        else:
            return None
        count = _COUNT.match(formula, start)
        if found is None or count is None or len(parts := parts + found * int(count[0] or 1)) > _MOST_PARTS:
            return None
        start = count.end() + formula.startswith(("·", "."), count.end())
    return parts


def _is_named(written: str) -> bool:
    """Whether it is a whole ligand of the tables, as the "IPr" of "IPrAuCl" is."""
    return written.isalnum() and written not in _LIGANDS and bool(_ligand(written))


def _formula(formula: str) -> Complex | None:
    parts = _parts(_ISOMER.sub("", formula)) or []
    metals, ligands = [part for part in parts if part in _STATES], [part for part in parts if part not in _STATES]
    if len(set(metals)) != 1 or not ligands:
        return None
    charges = [Chem.GetFormalCharge(molecules.parse(ligand)) for ligand in ligands]
    charge, rest = divmod(-sum(charges), len(metals))
    # What has no organic ligand is a salt, whose rules are stricter, or a mere run of capitals.
    if rest or charge not in _STATES[metals[0]] or (set(ligands) <= set(ANIONS.values()) and "(" not in formula):
        return None
    if metals[0] in ("Pd", "Ni", "Pt") and _lacks_a_ligand(ligands, charges):
        return None
    smiles = molecules.canonical(".".join([f"[{metals[0]}+{charge}]"] * len(metals) + ligands))
    return Complex(smiles, metals[0] in _CATALYTIC_METALS) if smiles else None


def _lacks_a_ligand(ligands: list[str], charges: list[int]) -> bool:
    """ "PdCl2(PPh3)" is a slip for the complex with two phosphines."""
    neutral = [ligand for ligand, charge in zip(ligands, charges, strict=True) if not charge]
    is_monodentate = len(neutral) == 1 and neutral[0].count("P") == 1
    return is_monodentate and all(ligand in ANIONS.values() for ligand in ligands if ligand not in neutral)


def read(name: str) -> Complex | None:
    if len(name) > _LONGEST:
        return None
    if match := _PALLADACYCLE.fullmatch(name):
        written = match["ligand"] or match["second"]
        ligand = _ligand(written) if written not in _LIGANDS else None
        smiles = ligand and molecules.canonical(f"{_GENERATIONS[match['generation'] or match[4]]}.{ligand}")
        return Complex(smiles, True) if smiles else None
    return _formula(name) if " " not in name and any(map(name.__contains__, _STATES)) else None
