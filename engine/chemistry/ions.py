"""Ions as mass spectra name them: "[M+Na]+", "MH+", "[2M-H]-", "[M+2H]2+"."""

import re
from collections import Counter
from typing import NamedTuple

from engine.chemistry.formulas import ELEMENTS, monoisotopic_mass, parse_formula

_ELECTRON = 0.000549
_GROUPS = {"1": "H", "23": "Na", "39": "K", "18": "NH4", "Boc": "C5H9O2", "tBu": "C4H9", "Me": "CH3"}
_GROUPS |= {"Ac": "C2H3O", "OAc": "C2H3O2", "AcO": "C2H3O2", "MeCN": "C2H3N", "ACN": "C2H3N", "MeOH": "CH4O"}
_GROUPS |= {"FA": "CH2O2", "TFA": "C2HF3O2", "OTf": "CF3O3S", "OMe": "CH3O", "Et": "C2H5", "OEt": "C2H5O", "e": ""}
_CHANGE = re.compile(r"([-+])(\d(?=[A-Za-z]))?(\w+)")
_ION = re.compile(
    r"[\[(]?(?P<times>[23]?)M(?P<joined>H|Na|K)?\+?(?P<changes>(?:[-+]\w+)*)[\])]?(?P<charge>[2-4](?=[-+]))?(?P<sign>[-+])?"
)
_ANION_MAKERS = {"-H", "-1", "-2H", "+Cl", "+HCOO", "+OAc", "+AcO", "+CH3COO", "+HCO2", "+FA-H"}


class Adduct(NamedTuple):
    molecules: int = 1
    change: tuple[tuple[str, int], ...] = ()
    charge: int = 1

    def of(self, formula: Counter[str]) -> Counter[str]:
        changed = Counter({element: count * self.molecules for element, count in formula.items()})
        changed.update(dict(self.change))
        return +changed

    def undone(self, formula: Counter[str]) -> Counter[str]:
        changed = Counter(formula)
        changed.subtract(dict(self.change))
        return +Counter({element: count // self.molecules for element, count in changed.items()})

    @property
    def is_fragment(self) -> bool:
        return any(count < 0 and (element != "H" or count < -2) for element, count in self.change)

    def mass(self, ion: Counter[str]) -> float:
        """m/z of the ion with that formula."""
        return (monoisotopic_mass(ion) - self.charge * _ELECTRON) / abs(self.charge)


def read_adduct(written: str) -> Adduct | None:
    """None where it names a loss by its mass, or something unknown."""
    ion = _ION.fullmatch(
        "".join(written.split())
        .replace("·", "")
        .replace("•", "")
        .replace(".", "")
        .replace("+]", "]+")
        .replace("+)", ")+")
    )
    if not ion:
        return None
    change: Counter[str] = Counter()
    changes = (f"+{ion['joined']}" if ion["joined"] else "") + ion["changes"]
    if changes == "+H" and ion["joined"] and ion["sign"] == "-":  # "MH-", for [M-H]-
        changes = "-H"
    for sign, times, group in _CHANGE.findall(changes):
        formula = parse_formula(_GROUPS.get(group, group))
        if not (formula.keys() <= ELEMENTS and (formula or group == "e")) or (
            group not in _GROUPS and (group[0].islower() or group == "Ts")
        ):
            return None
        change.update({element: count * int(times or 1) * int(f"{sign}1") for element, count in formula.items()})
    sign = ion["sign"] or ("-" if changes in _ANION_MAKERS else "+")
    return Adduct(int(ion["times"] or 1), tuple(change.items()), int(sign + (ion["charge"] or "1")))


USUAL_ADDUCTS = [
    found for ion in ("M", "M+H", "M+Na", "M+K", "M+NH4", "M-H", "M+2H", "M-H+Na") if (found := read_adduct(ion))
]
