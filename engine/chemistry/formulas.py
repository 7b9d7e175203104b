"""Molecular formulas as counts of atoms."""

import re
from collections import Counter
from collections.abc import Callable, Mapping

from rdkit import Chem

_ELEMENT = re.compile(r"([A-Z][a-z]?)(\d*)")
_TABLE = Chem.GetPeriodicTable()
_DEUTERIUM = 2.014102
ELEMENTS = frozenset(_TABLE.GetElementSymbol(number) for number in range(1, 104))
ELEMENT_NAMES = {_TABLE.GetElementName(number).lower(): _TABLE.GetElementSymbol(number) for number in range(1, 104)}


def parse_formula(formula: str) -> Counter[str]:
    counts: Counter[str] = Counter()
    for element, count in _ELEMENT.findall(formula):
        counts[element] += int(count or 1)
    return counts


def write_formula(counts: Mapping[str, int]) -> str:
    """In Hill order."""
    order = sorted((element for element in counts if counts[element]), key=lambda e: (e != "C", e != "H", e))
    return "".join(f"{element}{counts[element] if counts[element] > 1 else ''}" for element in order)


def has_odd_electron(counts: Mapping[str, int]) -> bool:
    """Taken as neutral. The formula of an ion such as [M+H]+ has one."""
    return bool(
        sum(_TABLE.GetAtomicNumber("H" if element == "D" else element) * n for element, n in counts.items()) % 2
    )


def _mass(counts: Mapping[str, float], of_element: Callable[[str], float]) -> float:
    return float(sum((_DEUTERIUM if element == "D" else of_element(element)) * n for element, n in counts.items()))


def average_mass(counts: Mapping[str, float]) -> float:
    return _mass(counts, _TABLE.GetAtomicWeight)


def monoisotopic_mass(counts: Mapping[str, int]) -> float:
    return _mass(counts, _TABLE.GetMostCommonIsotopeMass)


def nominal_mass(counts: Mapping[str, int]) -> int:
    return round(_mass(counts, _TABLE.GetMostCommonIsotope))


# What a solid often carries without its name saying so.
ADDENDS = {
    name: parse_formula(formula)
    for name, formula in {
        "water": "H2O",
        "HCl": "HCl",
        "HBr": "HBr",
        "TFA": "C2HF3O2",
    }.items()
}
