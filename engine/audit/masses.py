"""A reported formula or ion against the product's structure."""

import re
from collections import Counter
from itertools import product as combinations

from engine.annotation.data_blocks import Ion
from engine.annotation.tables import TableRow
from engine.annotation.wording import Wording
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

_HEAVY_ISOTOPE = re.compile(
    r"(?<=[A-Za-z\d])(?:3[57](?=Cl)|(?:79|81)(?=Br)|23(?=Na)|32(?=S(?![a-z]))|1[01](?=B(?![a-z])))"
)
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
_MASS = re.compile(r"(?<![A-Za-z\d.])\d{2,4}(?:[.,]\d{1,5}(?!\d))?(?![\d%]| ?(?:%|eV|nm|MHz|°|min|m?g\b|cm))")
_NEUTRON_PAIR = 1.998  # from 35Cl to 37Cl and from 79Br to 81Br
_ELECTRON = 0.00055


def _changed(formula: Counter[str], change: dict[str, int]) -> Counter[str]:
    changed = Counter(formula)
    changed.update(change)
    return +changed


def _neutral(found: Profile) -> Counter[str]:
    return _changed(found.parent_formula, {"H": -found.parent_charge})


def explains(found: Profile, reported: Counter[str], *, may_be_ion: bool) -> bool:
    changes = [{}, *_ADDUCTS.values(), {"H": 2}, {"H": -1, "Na": 1}] if may_be_ion else [{}]
    bases = (found.formula, found.parent_formula, _neutral(found))
    if any(_changed(base, change) == reported for base in bases for change in changes):
        return True
    return any(
        _changed(base, {element: times * count for element, count in addend.items()}) == reported
        for base, addend, times in combinations(bases, ADDENDS.values(), (1, 2, 3))
    )


def check_formulas(wording: Wording, span: Span, found: Profile) -> list[Check]:
    checks: dict[str, Check] = {}
    for place in wording["formula"].within(*span):
        formula = place.of(wording.text)
        readings = [parse_formula(written) for written in (formula, _HEAVY_ISOTOPE.sub("", formula))]
        if not readings[0].keys() <= ELEMENTS:
            continue
        agrees = any(explains(found, reading, may_be_ion=True) for reading in readings)
        is_fragment = any(ion.adduct not in _ADDUCTS for ion in wording["ion"].within(place.start - 45, place.end + 35))
        if agrees or not (is_fragment or readings[0]["C"] <= found.parent_formula["C"] / 2):
            message = f"The structure is {write_formula(found.formula)}; the text reports {formula}."
            checks.setdefault(formula, Check("formula", agrees, message, place))
    return list(checks.values())


def _fits(mass: str, ion: Counter[str]) -> bool:
    whole, _, decimals = mass.replace(",", ".").partition(".")
    value = float(f"{whole}.{decimals or 0}")
    heavy = min(ion["Cl"] + ion["Br"], 4)
    isotopes = [monoisotopic_mass(ion) + _NEUTRON_PAIR * pairs for pairs in range(heavy + 1)]
    if len(decimals) >= 4:
        return any(abs(value - expected) <= 0.05 for expected in [*isotopes, average_mass(ion)])
    return any(abs(value - expected) <= 0.75 for expected in [*isotopes, average_mass(ion), nominal_mass(ion)])


def _masses_near(wording: Wording, span: Span, ion: Span) -> list[re.Match[str]]:
    """The numbers in the same report of a mass spectrum, the nearest first."""
    start, end = max(span.start, ion.start - 70), min(span.end, ion.end + 80)
    others = [other for other in wording["other_data"].within(start, end) if not other.overlaps(ion)]
    start = max([start, wording.text.rfind("\n", start, ion.start), *(o.end for o in others if o.start < ion.start)])
    line_end = wording.text.find("\n", ion.end, end)
    end = min([end if line_end < 0 else line_end, *(other.start for other in others if other.start >= ion.end)])
    masses = [
        mass
        for mass in _MASS.finditer(wording.text, start, min(span.end, end + 12))
        if mass.start() < end and not ion.start <= mass.start() < ion.end and float(mass[0].replace(",", ".")) >= 70
    ]
    return sorted(masses, key=lambda mass: max(mass.start() - ion.end, ion.start - mass.end()))


def _check_ion(wording: Wording, written: Ion, masses: list[re.Match[str]], found: Profile) -> Check | None:
    if (adduct := written.adduct) not in _ADDUCTS or not masses:
        return None
    change = _ADDUCTS[adduct]
    ions = [_changed(base, change) for base in (_neutral(found), found.parent_formula, found.formula)]
    if adduct == "-H" and wording.after(written.end, ")|]? +"):  # a common way to write [M+H]+
        ions.append(_changed(_neutral(found), _ADDUCTS["+H"]))
    fitting = next(((mass, ion) for mass in masses for ion in ions if _fits(mass[0], ion)), None)
    mass, ion = fitting or (masses[0], ions[0])
    label = f"[M{adduct.replace('1', 'H').replace('23', 'Na')}]{adduct[0]}".replace("-", "−")
    expected = monoisotopic_mass(ion) + (_ELECTRON if adduct[0] == "-" else -_ELECTRON)
    digits = min(4, max(1, len(mass[0].partition(".")[2])))
    message = f"{label} of the structure is {expected:.{digits}f}; the text reports {mass[0]}."
    return Check("ion", bool(fitting), message, Span(*mass.span()))


def check_ions(wording: Wording, span: Span, found: Profile) -> list[Check]:
    checks: dict[str, Check] = {}  # by the ion, with which a message opens
    for written in wording["ion"].within(*span):
        if check := _check_ion(wording, written, _masses_near(wording, span, written.span), found):
            label = check.message.partition(" ")[0]
            is_fragment = wording.has("loss", written.start - 30, written.end + 45)
            if check.agrees or not (label in checks or is_fragment):
                checks[label] = check
    return list(checks.values())


def check_tabled_ions(wording: Wording, row: TableRow, found: Profile) -> list[Check]:
    """The ion is named once, in its column's title."""
    checks = (
        _check_ion(wording, ion, list(_MASS.finditer(wording.text, *cell)), found)
        for _, cell, title in row.cells
        for ion in wording["ion"].within(*title)
    )
    return list(filter(None, checks))
