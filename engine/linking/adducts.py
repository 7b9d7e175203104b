"""Names with several parts: salts, hydrates and solvates, and mixtures of solvents."""

import re
from typing import NamedTuple

from engine.chemistry import molecules
from engine.chemistry.groups import has_group
from engine.linking import reagents

_COUNTS = {"mono": 1, "di": 2, "bis": 2, "tri": 3, "tris": 3, "tetra": 4, "penta": 5, "hexa": 6, "hepta": 7}
_COUNTS |= {"octa": 8, "nona": 9, "deca": 10, "dodeca": 12}
# The word for a salt or solvate, and the name of what it adds.
_WORDS = {
    **{"hydrate": "water", "hydrochloride": "HCl", "hydrobromide": "HBr", "hydroiodide": "HI", "hydriodide": "HI"},
    **{"etherate": "diethyl ether", "trifluoroacetate": "TFA", "formate": "formic acid", "oxalate": "oxalic acid"},
    **{"maleate": "maleic acid", "fumarate": "fumaric acid", "tartrate": "tartaric acid", "citrate": "citric acid"},
    **{"mesylate": "MsOH", "methanesulfonate": "MsOH", "tosylate": "TsOH", "p-toluenesulfonate": "TsOH"},
    **{"sulfate": "H2SO4", "nitrate": "HNO3", "perchlorate": "HClO4"},
}
_ADDED_SOLVENTS = {"water", "dichloromethane", "chloroform"}
_AMOUNT = re.compile(
    rf"(?P<number>\d{{1,2}}(?:[./]\d{{1,2}})?|[xn](?= ?H))[- ]?|"
    rf"(?P<word>{'|'.join(sorted(_COUNTS, key=len, reverse=True))}|hemi|sesqui)-?"
)
_JOINT = re.compile(r" ?[·*×] ?|(?<!\.\d)\.(?<![·.]\d\.)| x |,? (?:complex with |compound with |with )?|[-/]")
_ENDING = re.compile(r"(?i)(?: (?:salt|complex|adduct|solvate))?(?: ?\(\d:\d\))?$")
_LONGEST_ADDEND = 45
_MOST_ADDENDS = 3


class Adduct(NamedTuple):
    core: str  # a name still to be linked
    addend: str  # SMILES
    equivalents: int | None  # None for "hemi", "x" and the like
    needs_base: bool

    def smiles(self, core_smiles: str) -> str | None:
        core = molecules.parse(core_smiles)
        # Without a basic nitrogen, "cholesterol formate" is an ester and "ethanol HCl" a solution.
        if core is None or (self.needs_base and not has_group(core, "basic_nitrogen")):
            return None
        return molecules.canonical(".".join([core_smiles, *[self.addend] * (self.equivalents or 1)]))


def _addend(text: str) -> reagents.Reagent | None:
    entry = reagents.index().get(_WORDS.get(text.lower(), text))
    return entry.reagent if entry and entry.reagent.form == "compound" else None


def _count(amount: re.Match[str]) -> int | None:
    return int(amount["number"]) if (amount["number"] or "").isdigit() else _COUNTS.get(amount["word"])


def split(name: str) -> Adduct | None:
    """Takes the last part off "CuSO4·5H2O", "sertraline hydrochloride" or "Pd(dppf)Cl2-CH2Cl2 adduct"."""
    last = core = _last_part(name)
    for _ in range(_MOST_ADDENDS):
        core = core and _last_part(core.core)
    return None if core else last


def _last_part(name: str) -> Adduct | None:
    whole = _ENDING.sub("", name, count=1)
    for joint in _JOINT.finditer(whole, max(1, len(whole) - _LONGEST_ADDEND)):
        core, text = whole[: joint.start()].rstrip(", "), whole[joint.end() :]
        count: int | None = 1
        if not _addend(text) and (amount := _AMOUNT.match(text[:1].lower() + text[1:])):
            text, count = text[amount.end() :], _count(amount)
        if not (addend := _addend(text)) or not addend.smiles:
            continue
        if re.fullmatch(r"\[[A-Za-z]+\]", addend.smiles):  # a sodium salt is not the acid beside sodium metal
            return None
        said_to_be_bound = joint[0].strip() in ("·", "*", ".") or whole != name or text.lower() in _WORDS
        said_to_be_bound |= joint[0] == "-" and text == "H2O"
        is_acid = addend.role == "acid"
        # "Pyridine acetic acid" is as likely to be one molecule with a stray space.
        makes_a_salt = is_acid and joint[0] != "/" and addend.name != "acetic acid"
        if said_to_be_bound or makes_a_salt or (addend.name in _ADDED_SOLVENTS and "Pd" in core):
            return Adduct(core, addend.smiles, count, needs_base=is_acid)
    return None


def is_solvent_mixture(name: str) -> bool:
    """For "ethyl acetate-hexane" or "HCl in dioxane", which OPSIN would draw as one compound."""
    for joint in re.finditer(r" ?[-/:] ?| in ", name if len(name) < 80 else ""):
        first, rest = reagents.index().get(name[: joint.start()]), name[joint.end() :]
        # After a hyphen, H2O is more often a hydrate's dot, misprinted.
        dissolves = ("solvent",) if rest == "H2O" else ("solvent", "acid", "base")
        if first and (first.reagent.role in dissolves or joint[0] != "-"):
            last = reagents.index().get(rest)
            if (last and last.reagent.role == "solvent") or (not last and is_solvent_mixture(rest)):
                return True
    return False
