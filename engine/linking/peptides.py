"""Amino acids and peptides in three-letter code: Boc-D-Phe-OH, H-Gly-Ser(tBu)-OMe."""

import re

from engine.chemistry import molecules
from engine.linking.condensed_formulas import joined

# A side chain that can carry a protecting group ends at the atom that does.
_SIDE_CHAINS = {
    **{"Ala": "C", "Val": "C(C)C", "Leu": "CC(C)C", "Ile": "[C@@H](C)CC", "Nle": "CCCC", "Met": "CCSC"},
    **{"Phe": "Cc1ccccc1", "Cha": "CC1CCCCC1", "Phg": "c1ccccc1", "Trp": "Cc1c[nH]c2ccccc12", "His": "Cc1c[nH]cn1"},
    **{"Ser": "CO", "Thr": "[C@@H](C)O", "Cys": "CS", "Tyr": "Cc1ccc(cc1)O", "Lys": "CCCCN", "Orn": "CCCN"},
    **{"Asp": "CC(=O)O", "Glu": "CCC(=O)O", "Asn": "CC(=O)N", "Gln": "CCC(=O)N", "Arg": "CCCNC(=N)N"},
}
_PROTECTABLE = {"Ser", "Thr", "Cys", "Tyr", "Lys", "Orn", "Asp", "Glu", "Asn", "Gln", "Arg"}
_RESIDUES = {"Gly": "NCC(=O)", "Sar": "N(C)CC(=O)", "Aib": "NC(C)(C)C(=O)", "Pro": "N2CCC[C@H]2C(=O)"}
_GROUPS = {
    **{"H": "[H]", "Me": "C", "Et": "CC", "tBu": "C(C)(C)C", "Bzl": "Cc3ccccc3", "Bn": "Cc3ccccc3", "Ac": "C(C)=O"},
    **{"Boc": "C(=O)OC(C)(C)C", "BOC": "C(=O)OC(C)(C)C", "Z": "C(=O)OCc3ccccc3", "Cbz": "C(=O)OCc3ccccc3"},
    **{"Fmoc": "C(=O)OCC3c4ccccc4-c4ccccc34", "Trt": "C(c3ccccc3)(c3ccccc3)c3ccccc3", "Bz": "C(=O)c3ccccc3"},
    **{"Su": "N3C(=O)CCC3=O", "Tos": "S(=O)(=O)c3ccc(C)cc3"},
}
_GROUP = "|".join(_GROUPS)
_RESIDUE = re.compile(rf"(?:([DL])-)?({'|'.join([*_SIDE_CHAINS, *_RESIDUES])})(?:\(O?({_GROUP})\))?-")
_PEPTIDE = re.compile(
    rf"(?:(?:N-)?(?P<head>{_GROUP})-)?(?P<chain>(?:{_RESIDUE.pattern})+)(?P<tail>NH2|NHNH2|O(?:{_GROUP}))"
)


def _residue(hand: str, code: str, protection: str) -> str | None:
    if protection and code not in _PROTECTABLE:
        return None
    smiles = _RESIDUES.get(code) or f"N[C@@H]({_SIDE_CHAINS[code]}{_GROUPS.get(protection, '')})C(=O)"
    # By convention a code with no prefix is L.
    return re.sub("@+", lambda match: "@" * (3 - len(match[0])), smiles) if hand == "D" else smiles


def read(name: str) -> str | None:
    if not (match := _PEPTIDE.fullmatch(name)):
        return None
    residues = [_residue(*parts) for parts in _RESIDUE.findall(match["chain"])]
    if None in residues:
        return None
    tail = {"NH2": "N", "NHNH2": "NN"}.get(match["tail"]) or "O" + _GROUPS[match["tail"][1:]]
    return molecules.canonical(joined(_GROUPS[match["head"] or "H"], "".join(map(str, residues)) + tail))
