"""Formulas as chemists write reagents: Sc(OTf)3, PhCH2OH, Bu4NBF4. A molecular formula such as C8H10 names nothing."""

import re
from collections.abc import Iterable

from rdkit import Chem

from engine.chemistry import molecules

# A metal and the charges that it may have.
METALS = {
    **dict.fromkeys(["Li", "Na", "K", "Rb", "Cs", "Ag"], (1,)),
    **dict.fromkeys(["Be", "Mg", "Ca", "Sr", "Ba", "Zn", "Cd", "Ni", "Pd"], (2,)),
    **dict.fromkeys(["Al", "Ga", "In", "Bi", "Sc", "Y", "La", "Yb", "Eu", "Gd", "Nd", "Er", "Ru", "Rh", "Ir"], (3,)),
    **dict.fromkeys(["Fe", "Co", "Cr", "Mn", "Sm"], (2, 3)),
    **dict.fromkeys(["Sn", "Pb", "Pt"], (2, 4)),
    **dict.fromkeys(["Zr", "Hf"], (4,)),
    **{"Cu": (1, 2), "Hg": (2,), "Au": (1, 3), "Tl": (1, 3), "Ti": (3, 4), "Ce": (3, 4), "Sb": (3, 5)},
}
_AMMONIUMS = {
    "NH4": "[NH4+]",
    "Me4N": "C[N+](C)(C)C",
    "Et4N": "CC[N+](CC)(CC)CC",
    "Bu4N": "CCCC[N+](CCCC)(CCCC)CCCC",
    "nBu4N": "CCCC[N+](CCCC)(CCCC)CCCC",
}
ANIONS = {
    **{halogen: f"[{halogen}-]" for halogen in ("F", "Cl", "Br", "I")},
    **{
        "H": "[H-]",
        "O": "[O-2]",
        "S": "[S-2]",
        "OH": "[OH-]",
        "CN": "[C-]#N",
        "SCN": "[S-]C#N",
        "N3": "[N-]=[N+]=[N-]",
    },
    **{"NO3": "[O-][N+]([O-])=O", "NO2": "[O-]N=O", "CO3": "[O-]C([O-])=O", "HCO3": "OC([O-])=O", "BH4": "[BH4-]"},
    **{"SO4": "[O-]S([O-])(=O)=O", "HSO4": "OS([O-])(=O)=O", "SO3": "[O-]S([O-])=O", "HSO3": "OS([O-])=O"},
    **{"PO4": "[O-]P([O-])([O-])=O", "HPO4": "OP([O-])([O-])=O", "H2PO4": "OP(O)([O-])=O", "H2PO2": "[O-][PH2]=O"},
    **{"ClO4": "[O-]Cl(=O)(=O)=O", "ClO3": "[O-]Cl(=O)=O", "BrO3": "[O-]Br(=O)=O", "OCl": "[O-]Cl"},
    **{"IO3": "[O-]I(=O)=O", "IO4": "[O-]I(=O)(=O)=O", "MnO4": "[O-][Mn](=O)(=O)=O", "WO4": "[O-][W]([O-])(=O)=O"},
    **{"S2O8": "[O-]S(=O)(=O)OOS([O-])(=O)=O", "Cr2O7": "[O-][Cr](=O)(=O)O[Cr]([O-])(=O)=O"},
    **{"BF4": "F[B-](F)(F)F", "PF6": "F[P-](F)(F)(F)(F)F", "SbF6": "F[Sb-](F)(F)(F)(F)F"},
    **{"OAc": "CC([O-])=O", "OPiv": "CC(C)(C)C([O-])=O", "TFA": "[O-]C(=O)C(F)(F)F", "acac": "CC(=O)C=C(C)[O-]"},
    **{"OTf": "[O-]S(=O)(=O)C(F)(F)F", "OTs": "Cc1ccc(cc1)S([O-])(=O)=O"},
    **{"NTf2": "FC(F)(F)S(=O)(=O)[N-]S(=O)(=O)C(F)(F)F", "OPh": "[O-]c1ccccc1"},
    **{"OMe": "C[O-]", "OEt": "CC[O-]", "OiPr": "CC(C)[O-]", "OtBu": "CC(C)(C)[O-]"},
}
# Groups with one free bond, written from the atom that has it.
_GROUPS = {
    **{"Me": "C", "CH3": "C", "Et": "CC", "C2H5": "CC", "Pr": "CCC", "nPr": "CCC", "iPr": "C(C)C", "Bu": "CCCC"},
    **{"nBu": "CCCC", "tBu": "C(C)(C)C", "iBu": "CC(C)C", "sBu": "C(C)CC", "Cy": "C1CCCCC1", "CF3": "C(F)(F)F"},
    **{"Ph": "c1ccccc1", "C6H5": "c1ccccc1", "Bn": "Cc1ccccc1", "Ac": "C(C)=O", "Bz": "C(=O)c1ccccc1"},
    **{"Ts": "S(=O)(=O)c1ccc(C)cc1", "Ms": "S(C)(=O)=O", "Tf": "S(=O)(=O)C(F)(F)F", "TMS": "[Si](C)(C)C"},
    **{"Boc": "C(=O)OC(C)(C)C", "Cbz": "C(=O)OCc1ccccc1", "MeO": "OC", "EtO": "OCC", "PhO": "Oc1ccccc1"},
    **{"TES": "[Si](CC)(CC)CC", "TIPS": "[Si](C(C)C)(C(C)C)C(C)C", "TBDPS": "[Si](c1ccccc1)(c1ccccc1)C(C)(C)C"},
    **dict.fromkeys(["TBS", "TBDMS"], "[Si](C)(C)C(C)(C)C"),
    **{"SEM": "COCC[Si](C)(C)C", "MOM": "COC", "MEM": "COCCOC", "BOM": "COCc1ccccc1", "PMB": "Cc1ccc(OC)cc1"},
    **{"Tr": "C(c1ccccc1)(c1ccccc1)c1ccccc1", "Trt": "C(c1ccccc1)(c1ccccc1)c1ccccc1", "Piv": "C(=O)C(C)(C)C"},
    **{"DMTr": "C(c1ccccc1)(c1ccc(OC)cc1)c1ccc(OC)cc1", "MMTr": "C(c1ccccc1)(c1ccccc1)c1ccc(OC)cc1"},
    **{"Alloc": "C(=O)OCC=C", "Troc": "C(=O)OCC(Cl)(Cl)Cl", "Fmoc": "C(=O)OCC1c2ccccc2-c2ccccc12"},
    **{"Mes": "c1c(C)cc(C)cc1C", "C6F5": "c1c(F)c(F)c(F)c(F)c1F", "CCl3": "C(Cl)(Cl)Cl", "CD3": "C([2H])([2H])[2H]"},
    **{"OTf": "OS(=O)(=O)C(F)(F)F", "Bpin": "B1OC(C)(C)C(C)(C)O1", "iPrO": "OC(C)C", "tBuO": "OC(C)(C)C"},
    **{"F": "F", "Cl": "Cl", "Br": "Br", "I": "I", "H": "[H]"},
}
_YLIDE = "=P(c1ccccc1)(c1ccccc1)c1ccccc1"
_LEFT_ENDS = {name: group for name, group in _GROUPS.items() if name != "OTf"} | {
    **{"HO": "O", "H2N": "N", "NH2": "N", "NC": "C#N", "HS": "S", "Me2N": "N(C)C", "Et2N": "N(CC)CC", "CH2=CH": "C=C"},
    **{"Me3Si": "[Si](C)(C)C", "Bu3Sn": "[Sn](CCCC)(CCCC)CCCC", "EtO2C": "C(=O)OCC", "MeO2C": "C(=O)OC"},
    **dict.fromkeys(["Ph3P=CH", "Ph3PCH"], f"C{_YLIDE}"),
    **dict.fromkeys(["Ph3P=C(Me)", "Ph3P=C(CH3)", "Ph3PC(Me)"], f"C(C){_YLIDE}"),
    **dict.fromkeys(["(EtO)2P(O)", "(EtO)2PO", "(EtO)2P(=O)"], "P(=O)(OCC)OCC"),
    **dict.fromkeys(["(MeO)2P(O)", "(MeO)2PO", "(MeO)2P(=O)"], "P(=O)(OC)OC"),
}
_RIGHT_ENDS = {name: group for name, group in _GROUPS.items() if not name.endswith("O")} | {
    **{"OH": "O", "NH2": "N", "SH": "S", "CN": "C#N", "NO2": "[N+]([O-])=O", "N3": "N=[N+]=[N-]", "CHO": "C=O"},
    **{"NCO": "N=C=O", "NCS": "N=C=S", "SO3H": "S(=O)(=O)O", "B(OH)2": "B(O)O", "Li": "[Li]", "NMe2": "N(C)C"},
    **{"CH=PPh3": f"C{_YLIDE}", "CH=CH2": "C=C", "SnBu3": "[Sn](CCCC)(CCCC)CCCC", "OSu": "ON1C(=O)CCC1=O"},
}
_LINKS = {"CH2": "C", "CO": "C(=O)", "CO2": "C(=O)O", "SO2": "S(=O)(=O)", "O": "O", "S": "S", "NH": "N"}
_LINKS |= {"C(O)": "C(=O)", "Mg": "[Mg]", "Zn": "[Zn]"}
# Atoms that carry several groups, and how many.
_CENTRES = {"C": 4, "Si": 4, "Sn": 4, "N": 3, "P": 3, "B": 3, "Al": 3, "O": 2, "S": 2, "Se": 2, "Zn": 2, "Mg": 2}


def any_of(names: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(names, key=len, reverse=True)))


_SALT = re.compile(
    rf"\(?({any_of({**METALS, **_AMMONIUMS})})\)?([2-4]?)(?:\(({any_of(ANIONS)})\)|({any_of(ANIONS)}))([2-5]?)"
)
_CHAIN = re.compile(rf"({any_of(_LEFT_ENDS)})((?:{any_of(_LINKS)}){{0,8}}?)({any_of(_RIGHT_ENDS)})")
_LINK = re.compile(any_of(_LINKS))
_ARM = re.compile(rf"(?:\(({any_of(_GROUPS)})\)|({any_of(_GROUPS)}))([2-4]?)")
_STAR = re.compile(rf"((?:{_ARM.pattern}){{0,3}}?)(?P<centre>{any_of(_CENTRES)})(?P<after>(?:{_ARM.pattern}){{0,3}})")
_ELEMENT = re.compile(r"[A-Z][a-z]")
# Two-letter symbols that are also words or abbreviations stay out.
_LONE_METALS = METALS.keys() - {"In", "Be", "K", "Y", "Er", "Nd", "La"}


def _salt(formula: str) -> str | None:
    if not (match := _SALT.fullmatch(formula)):
        return None
    cation, cations, anion, anions = match[1], int(match[2] or 1), ANIONS[match[3] or match[4]], int(match[5] or 1)
    charge, rest = divmod(-Chem.GetFormalCharge(molecules.parse(anion)) * anions, cations)
    if rest or charge not in METALS.get(cation, (1,)):
        return None
    return ".".join([_AMMONIUMS.get(cation, f"[{cation}+{charge}]")] * cations + [anion] * anions)


def _chain(formula: str) -> str | None:
    # "Ph3PCH2Br" and its like are phosphonium salts, not ylides.
    if not (match := _CHAIN.fullmatch(formula)) or (match[1] == "Ph3PCH" and not match[2] and match[3] != "CN"):
        return None
    links = "".join(_LINKS[link] for link in _LINK.findall(match[2]))
    return joined(_LEFT_ENDS[match[1]], links + _RIGHT_ENDS[match[3]])


def joined(left: str, right: str) -> str:
    """The SMILES with a bond between the first atoms of two groups."""
    return ".".join(re.sub(r"^(?:\[.*?\]|Cl|Br|.)", r"\g<0>9", group) for group in (left, right))


def _star(formula: str) -> str | None:
    if not (match := _STAR.fullmatch(formula)):
        return None
    arms = [
        _GROUPS[bracketed or bare]
        for side in (match[1], match["after"])
        for bracketed, bare, count in _ARM.findall(side)
        for _ in range(int(count or 1))
    ]
    return (
        f"[{match['centre']}]" + "".join(f"({arm})" for arm in arms) if len(arms) == _CENTRES[match["centre"]] else None
    )


def read(formula: str) -> str | None:
    """The SMILES of a salt or of a condensed formula, if it has one reading in which every valence is met."""
    formula = re.sub(r"(?<![a-z])([nist])-(?=Bu|Pr)", r"\1", formula.replace("tert-", "t-").replace("sec-", "s-"))
    formula = formula.replace("-Cl", "Cl").replace("-OTf", "OTf")
    if formula in _LONE_METALS:
        return f"[{formula}]"
    # Capitals alone are more often an abbreviation than a formula: COSH, NHS, HOF.
    if len(formula) > 40 or not re.search(r"\d|[A-Z][a-z]", formula) or _ELEMENT.fullmatch(formula):
        return None
    smiles = _salt(formula) or _chain(formula) or _star(formula)
    return molecules.canonical(smiles) if smiles else None
