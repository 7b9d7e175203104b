"""A mass spectrum's formula against the structure, its calculated mass against that, and its found mass."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product as combinations
from typing import NamedTuple

from msgspec.structs import replace

from engine.characterisation.figures import readings_of
from engine.chemistry.formulas import ADDENDS, average_mass, has_odd_electron, nominal_mass, write_formula
from engine.chemistry.ions import USUAL_ADDUCTS, Adduct, read_adduct
from engine.chemistry.profiles import Profile
from engine.document import Check, CheckKind, Figure, Measurement

# From the commonest isotope to the next that authors calculate for.
_ISOTOPE_STEPS = {"Cl": 1.99705, "Br": 1.99795, "B": -0.99637, "Se": -1.99921, "Sn": -2.0006, "Pd": 2.0004}
_CALCULATED_SLACK = 0.0017  # an electron left out or counted twice, and rounded atomic masses
_FOUND_SLACK, _FOUND_PPM = 0.003, 10
_PROTON = 1.00728
_UNIT_RESOLUTION = 0.75


class Ion(NamedTuple):
    formula: Counter[str]
    adduct: Adduct
    molecule: Counter[str]

    def masses(self) -> list[float]:
        """The monoisotopic one first."""
        steps = [[step * n for n in range(min(self.formula[e], 4) + 1)] for e, step in _ISOTOPE_STEPS.items()]
        return [
            self.adduct.mass(self.formula) + sum(shifts) / abs(self.adduct.charge) for shifts in combinations(*steps)
        ]

    def error(self, figure: Figure) -> float:
        """To the nearest of its masses. At unit resolution, the average and the nominal mass count too."""
        rough = [weigh(self.formula) / abs(self.adduct.charge) for weigh in (average_mass, nominal_mass)]
        return min((figure.value - mass for mass in self.masses() + rough * (figure.decimals < 3)), key=abs)


def forms_of(found: Profile) -> list[Counter[str]]:
    """The neutral molecule, its largest ion, and the whole salt."""
    neutral = Adduct(change=(("H", -found.parent_charge),)).of(found.parent_formula)
    return [neutral, found.parent_formula, found.formula]


def _as_hydrogen(formula: Counter[str]) -> Counter[str]:
    return Adduct(change=(("H", formula["D"]), ("D", -formula["D"]))).of(formula)


def explains(found: Profile, reported: Counter[str], *, adducts: Sequence[Adduct] = USUAL_ADDUCTS) -> bool:
    """Whether a formula is the structure's, one of its ions', or that of a salt or hydrate of it."""
    reported, forms = _as_hydrogen(reported), forms_of(found)
    if reported in forms or any(adduct.of(form) == reported for form in forms for adduct in adducts):
        return True
    addends = combinations(forms, ADDENDS.values(), (1, 2, 3))
    return any(
        Adduct(change=tuple((e, n * times) for e, n in addend.items())).of(form) == reported
        for form, addend, times in addends
    )


def adducts_of(report: Measurement) -> list[Adduct]:
    """Empty for an ion that cannot be read."""
    if not report.ion:
        return USUAL_ADDUCTS
    if not (adduct := read_adduct(report.ion)):
        return []
    # "[M-H]+" is a common way to write [M+H]+, and "M+" often stands for it too.
    is_loose = adduct.charge == 1 and (
        adduct.change == (("H", -1),) or not (adduct.change or (report.calculated and report.formula))
    )
    protonated = adduct._replace(
        change=(*((e, n) for e, n in adduct.change if e != "H"), ("H", dict(adduct.change).get("H", 0) + 1))
    )
    return [adduct, *USUAL_ADDUCTS[1:2] * is_loose, *[protonated] * adduct.is_fragment]


def _ions(report: Measurement, molecules: Sequence[Counter[str]]) -> list[Ion]:
    """What the masses may be of. The formula that is given may be the ion's or the molecule's."""
    adducts = adducts_of(report)
    if not report.formula:
        return [Ion(adduct.of(molecule), adduct, molecule) for adduct in adducts for molecule in molecules]
    pairs = list(combinations(readings_of(report.formula), adducts or [Adduct()]))
    as_written = [Ion(formula, adduct, adduct.undone(formula)) for formula, adduct in pairs]
    return as_written + [
        Ion(adduct.of(formula), adduct, formula) for formula, adduct in pairs if not has_odd_electron(formula)
    ]


def _slack(figure: Figure, at_best: float) -> float:
    return _UNIT_RESOLUTION if figure.decimals < 3 else at_best + 10**-figure.decimals / 2


def _nearest(ions: Sequence[Ion], figures: Sequence[Figure]) -> tuple[Ion, Figure]:
    """The first of each, where none is near."""
    return min(combinations(ions, figures), key=lambda pair: min(0.8, round(abs(pair[0].error(pair[1])), 3)))


def _found_slack(figure: Figure) -> float:
    return _slack(figure, max(_FOUND_SLACK, _FOUND_PPM * 1e-6 * figure.value))


def _fits_found(ion: Ion, figure: Figure) -> bool:
    return abs(ion.error(figure)) <= _found_slack(figure)


def _distance(error: float, figure: Figure) -> str:
    ppm = f" or {abs(error) / figure.value * 1e6:,.0f} ppm" * (abs(error) < 0.5)
    return f", which is {abs(error):.4f}{ppm} away" if figure.decimals >= 3 else ""


def _sum(ion: Ion, figure: Figure) -> str:
    charge = ion.adduct.charge
    sign = f"{abs(charge) if abs(charge) > 1 else ''}{'+' if charge > 0 else '−'}"
    mass = figure.value - ion.error(figure) if abs(ion.error(figure)) < 0.5 else ion.masses()[0]
    return f"{write_formula(ion.formula)}{' ' * (abs(charge) > 1)}{sign} is {mass:.{min(4, max(1, figure.decimals))}f}"


def _written(figure: Figure) -> str:
    return f"{figure.value:.{figure.decimals}f}"


def _check_found(ions: Sequence[Ion], report: Measurement, kind: CheckKind, subject: str = "") -> Check:
    ion, figure = _nearest(ions, report.found)
    off = _distance(ion.error(figure), figure)
    return Check(
        kind,
        _fits_found(ion, figure),
        f"{subject}{_sum(ion, figure)}; the text finds {_written(figure)}{off}.",
        figure.span,
    )


def _check_calculated(ions: Sequence[Ion], report: Measurement, kind: CheckKind, subject: str = "") -> Check:
    ion, figure = _nearest(ions, report.calculated)
    agrees = abs(ion.error(figure)) <= _slack(figure, _CALCULATED_SLACK)
    return Check(kind, agrees, f"{subject}{_sum(ion, figure)}; the text calculates {_written(figure)}.", figure.span)


def check_formula(report: Measurement, found: Profile) -> Check | None:
    readings, adducts = readings_of(report.formula or ""), adducts_of(report)
    if not (report.formula and report.formula_span and readings and adducts):
        return None
    agrees = any(explains(found, reading, adducts=adducts) for reading in readings)
    if not agrees and not report.ion and readings[0]["C"] <= found.parent_formula["C"] / 2:
        return None  # a fragment, or a solvent
    ion = (
        f", and its {report.ion} is {write_formula(adducts[0].of(forms_of(found)[0]))}"
        if report.ion and adducts[0].change
        else ""
    )
    message = f"The structure is {write_formula(found.formula)}{ion}; the text reports {report.formula}."
    return Check("formula", agrees, message, report.formula_span)


def _from_formula(report: Measurement, structure: list[Ion]) -> Iterator[Check]:
    """A found mass that repeats the slip in the calculated one is one finding, not two."""
    ions = _ions(report, ())
    if not ions:
        return
    calculated = _check_calculated(ions, report, "calculated_mass") if report.calculated else None
    if calculated and not calculated.agrees and structure and _check_calculated(structure, report, "ion").agrees:
        calculated, ions = None, structure  # the slip is in the formula, which has its own check
    yield from [calculated] if calculated else []
    if report.found and (report.kind == "hrms" or report.calculated or report.ion):
        if calculated and calculated.agrees:
            fitting = [ion for ion in ions if _check_calculated([ion], report, "ion").agrees]
            # "Calcd for M 370.23, found [M+H]+ 371.23" is sound, as is a rough mass of an ion that is not named.
            is_open = (report.ion or report.kind == "ms") and not has_odd_electron(fitting[0].formula)
            ions = fitting + [ion for ion in ions if is_open and ion.molecule == fitting[0].formula]
        found = _check_found(ions, report, "found_mass")
        is_echo = (
            calculated and not calculated.agrees and abs(report.found[0].value - report.calculated[0].value) < 0.01
        )
        yield from [] if is_echo and not found.agrees else [found]


def _between_themselves(report: Measurement) -> Iterator[Check]:
    pairs = [pair for pair in combinations(report.calculated, report.found) if min(one.decimals for one in pair) >= 3]
    if pairs:
        calculated, found = min(pairs, key=lambda pair: abs(pair[0].value - pair[1].value))
        error = abs(found.value - calculated.value)
        # The calculated mass may be the molecule's, without its proton.
        if abs(error - _PROTON) > _FOUND_SLACK:
            message = (
                f"The text calculates {_written(calculated)} and finds {_written(found)}{_distance(error, found)}."
            )
            yield Check("found_mass", error <= _found_slack(found), message, found.span)


def _rough(figures: Sequence[Figure]) -> tuple[Figure, ...]:
    return tuple(replace(figure, decimals=min(figure.decimals, 2)) for figure in figures)


def check_masses(report: Measurement, molecules: Sequence[Counter[str]]) -> Iterator[Check]:
    """`molecules` are the forms of the structure, or of the formula that the rest of the data gives."""
    if report.ion and not adducts_of(report):  # an ion that cannot be read
        yield from _between_themselves(report) if report.kind == "hrms" else ()
        return
    if report.kind == "ms":  # its decimals are those of an average mass, or mean nothing
        report = replace(report, found=_rough(report.found), calculated=_rough(report.calculated))
    is_placed = bool(report.ion) or report.kind == "hrms"
    structure = _ions(replace(report, formula=None), molecules) if is_placed else []
    if report.formula:
        yield from _from_formula(report, structure)
        return
    subject = f"For {report.ion or 'the nearest usual ion'} of the structure, "
    checks = []
    if structure and report.calculated:
        checks.append(
            _check_calculated([*structure, *(Ion(m, Adduct(), m) for m in molecules)], report, "ion", subject)
        )
    if structure and report.found and all(check.agrees for check in checks):
        checks.append(_check_found(structure, report, "found_mass" if checks else "ion", subject))
    elif report.kind == "hrms":
        checks += _between_themselves(report)
    yield from checks


def molecule_in(report: Measurement) -> Counter[str] | None:
    """The molecule whose formula the report gives, where its calculated mass or its ion shows that."""
    figures = report.calculated or report.found
    ions = _ions(report, ()) if report.formula else []
    if not (ions and figures) or any(adduct.is_fragment for adduct in adducts_of(report)):
        return None
    ion, figure = _nearest(ions, figures)
    if not _fits_found(ion, figure):
        return None
    # With no ion named, a formula that has an odd electron is that of [M+H]+.
    is_bare = not report.ion and ion.molecule == ion.formula
    if is_bare and has_odd_electron(ion.formula):
        return Adduct(change=((next((m for m in ("Na", "K") if ion.formula[m]), "H"), 1),)).undone(ion.formula)
    return ion.molecule
