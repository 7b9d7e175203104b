"""Amino acids and peptides in three-letter code: Boc-D-Phe-OH, H-Gly-Ser(tBu)-OMe, Fmoc-Val-Cit-PAB-PNP."""

import re

from engine.chemistry import molecules
from engine.linking.condensed_formulas import any_of, joined

_SIDE_CHAINS = {
    **{"Ala": "C", "Val": "C(C)C", "Leu": "CC(C)C", "Ile": "[C@@H](C)CC", "Nle": "CCCC", "Met": "CCSC", "Abu": "CC"},
    **{"Phe": "Cc1ccccc1", "Cha": "CC1CCCCC1", "Phg": "c1ccccc1", "Nva": "CCC", "Tle": "C(C)(C)C", "Pra": "CC#C"},
    **{"Cit": "CCCNC(N)=O", "Chg": "C1CCCCC1", "hPhe": "CCc1ccccc1", "Hph": "CCc1ccccc1"},
    **{"1-Nal": "Cc1cccc2ccccc12", "2-Nal": "Cc1ccc2ccccc2c1"},
}
# These end at the atom that can carry a protecting group.
_PROTECTABLE = {
    **{"Ser": "CO", "Thr": "[C@@H](C)O", "Cys": "CS", "Tyr": "Cc1ccc(cc1)O", "Lys": "CCCCN", "Orn": "CCCN"},
    **{"Asp": "CC(=O)O", "Glu": "CCC(=O)O", "Asn": "CC(=O)N", "Gln": "CCC(=O)N", "Arg": "CCCNC(=N)N"},
    **{"Trp": "Cc1c2ccccc2n(c1)", "His": "Cc1ncn(c1)", "Dap": "CN", "Dab": "CCN", "Hse": "CCO", "Pen": "C(C)(C)S"},
}
_RESIDUES = {
    **{"Gly": "NCC(=O)", "Sar": "N(C)CC(=O)", "Aib": "NC(C)(C)C(=O)", "Pro": "N2CCC[C@H]2C(=O)"},
    **{"Hyp": "N2C[C@H](O)C[C@H]2C(=O)", "Pip": "N2CCCC[C@H]2C(=O)", "Ahx": "NCCCCCC(=O)", "GABA": "NCCCC(=O)"},
    **dict.fromkeys(["β-Ala", "βAla", "bAla", "beta-Ala"], "NCCC(=O)"),
}
_HEADS = {
    **{"H": "[H]", "Ac": "C(C)=O", "Bz": "C(=O)c3ccccc3", "Alloc": "C(=O)OCC=C", "Troc": "C(=O)OCC(Cl)(Cl)Cl"},
    **dict.fromkeys(["Boc", "BOC"], "C(=O)OC(C)(C)C"),
    **dict.fromkeys(["Z", "Cbz", "CBZ", "CBz"], "C(=O)OCc3ccccc3"),
    **dict.fromkeys(["Fmoc", "FMOC"], "C(=O)OCC3c4ccccc4-c4ccccc34"),
    **dict.fromkeys(["Tos", "Ts"], "S(=O)(=O)c3ccc(C)cc3"),
    **{"Trt": "C(c3ccccc3)(c3ccccc3)c3ccccc3", "Tfa": "C(=O)C(F)(F)F", "Piv": "C(=O)C(C)(C)C", "Moc": "C(=O)OC"},
    **dict.fromkeys(["Mc", "MC"], "C(=O)CCCCCN3C(=O)C=CC3=O"),
}
_ESTERS = {
    **{"H": "[H]", "Me": "C", "Et": "CC", "iPr": "C(C)C", "cHex": "C3CCCCC3", "Su": "N3C(=O)CCC3=O"},
    **dict.fromkeys(["tBu", "t-Bu", "But"], "C(C)(C)C"),
    **dict.fromkeys(["Bzl", "Bn"], "Cc3ccccc3"),
    **dict.fromkeys(["All", "Allyl"], "CC=C"),
    **{"Pfp": "c3c(F)c(F)c(F)c(F)c3F", "Np": "c3ccc(cc3)[N+]([O-])=O"},
}
_PROTECTIONS = _HEADS | _ESTERS
_PROTECTIONS |= {
    **{"Pbf": "S(=O)(=O)c3c(C)c(C)c4OC(C)(C)Cc4c3C", "Pmc": "S(=O)(=O)c3c(C)c(C)c4OC(C)(C)CCc4c3C"},
    **{"Mtr": "S(=O)(=O)c3c(C)cc(OC)c(C)c3C", "NO2": "[N+]([O-])=O", "Acm": "CNC(C)=O", "StBu": "SC(C)(C)C"},
    **{"Mtt": "C(c3ccccc3)(c3ccccc3)c3ccc(C)cc3", "Mmt": "C(c3ccccc3)(c3ccccc3)c3ccc(OC)cc3"},
    **{"Dde": "C(C)=C3C(=O)CC(C)(C)CC3=O", "ivDde": "C(CC(C)C)=C3C(=O)CC(C)(C)CC3=O", "TBS": "[Si](C)(C)C(C)(C)C"},
    **{"2-Cl-Z": "C(=O)OCc3ccccc3Cl", "2-Br-Z": "C(=O)OCc3ccccc3Br"},
}
_PAB = "Nc3ccc(cc3)CO"
_TAILS = {
    **{f"O{name}": f"O{group}" for name, group in _ESTERS.items()},
    **{f"NH{name}": f"N{group}" for name, group in _ESTERS.items() if name in ("Me", "Et", "tBu", "Bn", "Bzl")},
    **{"NH2": "N", "NHNH2": "NN", "NMe2": "N(C)C", "N(OMe)Me": "N(C)OC", "NHPh": "Nc3ccccc3", "Cl": "Cl", "H": "[H]"},
    **{"pNA": "Nc3ccc(cc3)[N+]([O-])=O", "AMC": "Nc3ccc4c(C)cc(=O)oc4c3", "PAB": _PAB, "PAB-OH": _PAB, "PABOH": _PAB},
    **dict.fromkeys(["PAB-PNP", "PABC-PNP"], f"{_PAB}C(=O)O{_ESTERS['Np']}"),
}
_RESIDUE = re.compile(
    rf"(?:(N-?Me|Me)-?)?(?:(DL|[DL])-)?({any_of({**_SIDE_CHAINS, **_PROTECTABLE, **_RESIDUES})})"
    rf"(?:\(O?({any_of(_PROTECTIONS)})\))?(?:-|$)"
)
_PEPTIDE = re.compile(
    rf"(?:(?:N-?[αa]?-)?(?P<head>{any_of(_HEADS)})-)?(?P<chain>(?:{_RESIDUE.pattern})+)(?P<tail>{any_of(_TAILS)})?"
)


def _residue(methyl: str, hand: str, code: str, protection: str) -> str | None:
    if (protection and code not in _PROTECTABLE) or (methyl and _RESIDUES.get(code, "NC")[1] in "2("):
        return None
    side = _PROTECTABLE[code] + _PROTECTIONS[protection or "H"] if code in _PROTECTABLE else _SIDE_CHAINS.get(code)
    smiles = _RESIDUES.get(code) or f"N[C@@H]({side})C(=O)"
    smiles = f"N(C){smiles[1:]}" if methyl else smiles
    if hand == "DL":
        return smiles.replace("@", "")
    # By convention a code with no prefix is L.
    return smiles.replace("@@", "!").replace("@", "@@").replace("!", "@") if hand == "D" else smiles


def read(name: str) -> str | None:
    if not (match := _PEPTIDE.fullmatch(name)) or name.endswith("-"):
        return None
    residues = [_residue(*parts) for parts in _RESIDUE.findall(match["chain"])]
    # A code alone, such as "Pro" or "Met", is as often a word or a place in a protein.
    if None in residues or not (match["head"] or match["tail"] or len(residues) > 1):
        return None
    chain = "".join(map(str, residues)) + _TAILS[match["tail"] or "OH"]
    return molecules.canonical(joined(_HEADS[match["head"] or "H"], chain))
