"""A reported formula or ion against the product's structure."""

import re
from collections import Counter
from itertools import product as combinations

from engine.chemistry.formulas import (
    ADDENDS,
    ELEMENTS,
    average_mass,
    monoisotopic_mass,
    nominal_mass,
    parse_formula,
    write_formula,
)
from engine.chemistry.profiles import Profile
from engine.document import Check
from engine.spans import Span

_FORMULA = re.compile(
    r"(?<![A-Za-z\d)=-])C\d{1,3} ?H\d{1,5}(?:[A-Z][a-z]?\d{0,4}"
    r"| [A-Z][a-z]?(?:\d{1,2}(?![.,]\d)|(?![a-z,:]| \d))){0,8}+(?![\w(])"
)
_FORMULA_IS_REPORTED = re.compile(r"(?i:calc|anal|requires|formula|\bfor\b|found|theor)|MS\b|\bM\.?W|\bM ?=")
_HEAVY_ISOTOPE = re.compile(
    r"(?<=[A-Za-z\d])(?:3[57](?=Cl)|(?:79|81)(?=Br)|23(?=Na)|32(?=S(?![a-z]))|1[01](?=B(?![a-z])))"
)
_FRAGMENT = re.compile(r"\bM\+? ?(?:\+ ?H ?)?[-+] ?(?!(?:H|1|Na|K|NH4)\b)[A-Z\dt(]")
_LOSS = re.compile(r"minus|loss|fragment|[-+] ?(?:Boc|BOC|t-?Bu|H2O|NH3|OH|56|100|18|17)\b")
_ADDUCTS: dict[str, dict[str, int]] = {
    "+H": {"H": 1},
    "+1": {"H": 1},
    "-H": {"H": -1},
    "-1": {"H": -1},
    "+Na": {"Na": 1},
    "+23": {"Na": 1},
    "+K": {"K": 1},
    "+NH4": {"N": 1, "H": 4},
}
_ION = re.compile(
    r"(?<![A-Za-z\d])(?<!\d )(?:M(?:\+(?= ?[-+]))? ?(?P<sign>[-+]) ?(?P<adduct>H|Na|NH4|K|1|23)"
    r"|M(?P<joined>H|Na)(?=[\])]?\+|\)))(?![A-Za-z\d]|\.\d|[\])]?\+?[\])]? ?[-+] ?[A-Za-z(\d]|[\])] ?2[-+]"
    r"|[\])]?\+?/2)"
)
_MASS = re.compile(r"(?<![A-Za-z\d.])\d{2,4}(?:[.,]\d{1,5}(?!\d))?(?![\d%]| ?(?:%|eV|nm|MHz|°|min|m?g\b|cm))")
_OTHER_DATA = re.compile(r"NMR|\bIR\b|δ|\bAnal|\b[Mm]\.? ?[Pp]\b|\n")
_NEUTRON_PAIR = 1.998  # from 35Cl to 37Cl and from 79Br to 81Br
_ELECTRON = 0.00055


def _changed(formula: Counter[str], change: dict[str, int]) -> Counter[str]:
    changed = Counter(formula)
    changed.update(change)
    return +changed


def _neutral(found: Profile) -> Counter[str]:
    return _changed(found.parent_formula, {"H": -found.parent_charge})


def _explains(found: Profile, reported: Counter[str], *, may_be_ion: bool) -> bool:
    changes = [{}, *_ADDUCTS.values(), {"H": 2}, {"H": -1, "Na": 1}] if may_be_ion else [{}]
    bases = (found.formula, found.parent_formula, _neutral(found))
    if any(_changed(base, change) == reported for base in bases for change in changes):
        return True
    return any(
        _changed(base, {element: times * count for element, count in addend.items()}) == reported
        for base, addend, times in combinations(bases, ADDENDS.values(), (1, 2, 3))
    )


def check_formulas(text: str, span: Span, found: Profile) -> list[Check]:
    checks: dict[str, Check] = {}
    for match in _FORMULA.finditer(text, *span):
        around = text[max(span.start, match.start() - 45) : min(span.end, match.end() + 35)]
        readings = [parse_formula(written) for written in (match[0], _HEAVY_ISOTOPE.sub("", match[0]))]
        if not _FORMULA_IS_REPORTED.search(around) or not readings[0].keys() <= ELEMENTS:
            continue
        agrees = any(_explains(found, reading, may_be_ion=True) for reading in readings)
        is_a_part = readings[0]["C"] <= found.parent_formula["C"] / 2 or _FRAGMENT.search(around)
        if agrees or not is_a_part:
            message = f"The structure is {write_formula(found.formula)}; the text reports {match[0]}."
            checks.setdefault(match[0], Check("formula", agrees, message, Span(*match.span())))
    return list(checks.values())


def _fits(mass: str, ion: Counter[str]) -> bool:
    whole, _, decimals = mass.replace(",", ".").partition(".")
    value = float(f"{whole}.{decimals or 0}")
    heavy = min(ion["Cl"] + ion["Br"], 4)
    isotopes = [monoisotopic_mass(ion) + _NEUTRON_PAIR * pairs for pairs in range(heavy + 1)]
    if len(decimals) >= 4:
        return any(abs(value - expected) <= 0.05 for expected in [*isotopes, average_mass(ion)])
    return any(abs(value - expected) <= 0.75 for expected in [*isotopes, average_mass(ion), nominal_mass(ion)])


def _masses_near(text: str, span: Span, ion: re.Match[str]) -> list[re.Match[str]]:
    """The numbers in the same report of a mass spectrum, the nearest first."""
    start, end = max(span.start, ion.start() - 70), min(span.end, ion.end() + 80)
    start = max([start, *(other.end() for other in _OTHER_DATA.finditer(text, start, ion.start()))])
    end = min([end, *(other.start() for other in _OTHER_DATA.finditer(text, ion.end(), end))])
    masses = [
        mass
        for mass in _MASS.finditer(text, start, min(span.end, end + 12))
        if mass.start() < end
        and not ion.start() <= mass.start() < ion.end()
        and int(re.split("[.,]", mass[0])[0]) >= 70
    ]
    return sorted(masses, key=lambda mass: max(mass.start() - ion.end(), ion.start() - mass.end()))


def check_ions(text: str, span: Span, found: Profile) -> list[Check]:
    checks: dict[str, Check] = {}
    for match in _ION.finditer(text, *span):
        adduct = f"+{match['joined']}" if match["joined"] else match["sign"] + match["adduct"]
        masses = _masses_near(text, span, match)
        if adduct not in _ADDUCTS or not masses:
            continue
        change = _ADDUCTS[adduct]
        ions = [_changed(base, change) for base in (_neutral(found), found.parent_formula, found.formula)]
        if adduct == "-H" and text.startswith(("+", ")+", "]+"), match.end()):  # a common way to write [M+H]+
            ions.append(_changed(_neutral(found), _ADDUCTS["+H"]))
        fitting = next(((mass, ion) for mass in masses for ion in ions if _fits(mass[0], ion)), None)
        mass, ion = fitting or (masses[0], ions[0])
        label = f"[M{adduct.replace('1', 'H').replace('23', 'Na')}]{adduct[0]}".replace("-", "−")
        expected = monoisotopic_mass(ion) + (_ELECTRON if adduct[0] == "-" else -_ELECTRON)
        digits = min(4, max(1, len(mass[0].partition(".")[2])))
        message = f"{label} of the structure is {expected:.{digits}f}; the text reports {mass[0]}."
        is_fragment = _LOSS.search(text, max(span.start, match.start() - 30), min(span.end, match.end() + 45))
        if fitting or not (label in checks or is_fragment):
            checks[label] = Check("ion", bool(fitting), message, Span(*mass.span()))
    return list(checks.values())
