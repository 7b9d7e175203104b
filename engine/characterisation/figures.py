"""The numbers and formulas of a compound's data."""

import re
from collections import Counter

from engine.chemistry.formulas import ADDENDS, ELEMENTS, parse_formula
from engine.document import Figure
from engine.spans import Span

# With isotopes, as in "C8H9[79Br]NO", and with the spaces that copied subscripts leave.
FORMULA = (
    r"(?<![A-Za-z\d)=-])C\d{1,3} ?(?:[A-Z][a-z]?\d{0,2})?[HD]\d{1,5}"
    r"(?:[\[(]\d{1,3}[A-Z][a-z]?[\])]\d?|[A-Z][a-z]?\d{0,4}"
    r"| (?:3[57]|79|81|23)?(?!M|[CHN]\b)[A-Z][a-z]?(?:\d{1,2}(?![.,]\d)|(?![a-z,:]| \d))){0,9}+(?![a-z\d])"
)
SOLVATE = (
    r"(?: ?[-·•.*×x+] ?(?:\d(?:[./]\d{1,2})?|½|¼)? ?(?:H2O|HCl|HBr|TFA|C[A-Za-z\d]{2,9}|EtOH|MeOH|EtOAc|DMF|Et2O)){0,3}"
)
_ADDEND = re.compile(r" ?[-·•.*×x+] ?(\d(?:[./]\d{1,2})?|½|¼)? ?([A-Z][A-Za-z\d]+)")
_ISOTOPE = re.compile(
    r"(?:3[57](?=Cl)|(?:79|81)(?=Br)|23(?=Na)|32(?=S(?![a-z]))|28(?=Si)|1[01](?=B(?![a-z]))|80(?=Se)|127(?=I))"
)
_SOLVENTS = {"EtOH": "C2H6O", "MeOH": "CH4O", "EtOAc": "C4H8O2", "DMF": "C3H7NO", "Et2O": "C4H10O"}


def figure_at(match: re.Match[str], group: int | str = 0, of: str = "") -> Figure:
    written = match[group].replace(",", ".").replace(" ", "")
    return Figure(float(written), Span(*match.span(group)), len(written.partition(".")[2]), of)


def readings_of(formula: str) -> list[Counter[str]]:
    """ "C8H979BrNO" is C8H9BrNO with its isotope run in. Deuterium counts apart."""
    plain = re.sub(r"[\[\]() ]", "", formula)
    readings = [parse_formula(written) for written in dict.fromkeys((_ISOTOPE.sub("", plain), plain))]
    return [reading for reading in readings if reading.keys() <= ELEMENTS | {"D"}]


def solvated(formula: str) -> tuple[str, dict[str, float]]:
    """The formula before its dots, and the atoms that follow them."""
    core = re.match(FORMULA, formula)
    added: dict[str, float] = {}
    for times, addend in _ADDEND.findall(formula, core.end()) if core else ():
        top, _, bottom = {"": "1", "½": "1/2", "¼": "1/4"}.get(times, times).partition("/")
        for element, count in (ADDENDS.get(addend) or parse_formula(_SOLVENTS.get(addend, addend))).items():
            added[element] = added.get(element, 0) + count * float(top) / (float(bottom or 1) or 1)
    return core[0] if core else formula, added
