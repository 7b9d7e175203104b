"""Every check of one compound's data, against its structure or else against the formula that it reports."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from engine.audit.analyses import check_analysis
from engine.audit.masses import adducts_of, check_formula, check_masses, forms_of, molecule_in
from engine.audit.signals import check_carbons, check_protons, nuclei_in
from engine.characterisation.figures import readings_of, solvated
from engine.characterisation.records import DataSet
from engine.chemistry.formulas import write_formula
from engine.chemistry.nuclei import Nuclei, nuclei_of
from engine.chemistry.profiles import Profile, profile
from engine.document import Check, Measurement

_OF_THE_STRUCTURE = "formula", "ion", "protons", "carbons"
_EVIDENCE = {"formula": "formula", "ion": "mass", "protons": "¹H count", "carbons": "¹³C count", "analysis": "analysis"}


def reported_formula(reports: Sequence[Measurement]) -> Counter[str] | None:
    """One that a calculated mass bears out comes first."""
    borne_out = (molecule_in(report) for report in reports if report.kind in ("ms", "hrms"))
    plain = (
        readings_of(solvated(r.formula)[0])
        for r in reports
        if r.formula and r.kind in ("elemental_analysis", "formula")
    )
    return next(filter(None, borne_out), None) or next((readings[0] for readings in plain if readings), None)


def _mass_checks(data: DataSet, molecules: Sequence[Counter[str]]) -> Iterator[Check]:
    """A rough mass may be given for each of an ion's isotopes, or for a fragment that is not called one."""
    rough: dict[str | None, Check] = {}
    for report in data.measurements:
        if report.kind == "elemental_analysis":
            yield from check_analysis(report, molecules)
        elif report.kind in ("ms", "hrms"):
            is_fragment = data.entry.wording.has("loss", report.span.start - 10, report.span.end + 30)
            is_loose = report.kind == "ms" and any(a.is_fragment or not a.change for a in adducts_of(report)[:1])
            for check in check_masses(report, molecules):
                if not check.agrees and check.kind == "ion" and (is_fragment or is_loose):
                    continue
                if report.kind == "hrms" or report.calculated:
                    yield check
                elif check.agrees or report.ion not in rough:
                    rough[report.ion] = check
    is_borne_out = any(check.agrees for check in rough.values())
    yield from (check for ion, check in rough.items() if check.agrees or not (is_borne_out and "+2" in str(ion)))


def _against(data: DataSet, molecules: Sequence[Counter[str]], nuclei: Nuclei | None) -> list[Check]:
    checks = list(_mass_checks(data, molecules))
    by_nucleus = {"1H": check_protons, "13C": check_carbons}
    is_exchanged = any(spectrum.nucleus == "2H" for spectrum in data.spectra)
    for spectrum in data.spectra if not is_exchanged else ():
        if nuclei and not spectrum.is_discussed and (check := by_nucleus.get(spectrum.nucleus)):
            checks += filter(None, [check(data.entry.wording, spectrum, nuclei, molecules[-1], data.entry.start)])
    return checks


def _formula_checks(data: DataSet, found: Profile) -> list[Check]:
    reports = (replace(r, formula=solvated(r.formula)[0]) for r in data.measurements if r.formula)
    return list({check.message: check for report in reports if (check := check_formula(report, found))}.values())


def _is_another_compound(checks: list[Check], reported: Counter[str] | None) -> bool:
    """Nothing bears the structure out, and either two kinds of data speak against it or a formula and its mass do."""
    telling = [check for check in checks if check.kind in _OF_THE_STRUCTURE]
    if any(check.agrees for check in telling if check.kind in ("formula", "ion")):
        return False
    failed = {check.kind for check in telling if not check.agrees}
    return bool(failed & {"formula", "ion"}) and (len(failed) > 1 or ("formula" in failed and reported is not None))


def _is_a_piece_of_the_name(name: str, found: Profile, checks: list[Check], reported: Counter[str] | None) -> bool:
    """A bare word that heads the data of a larger compound, as "sulfone" may, is short for it."""
    failed = {check.kind for check in checks if not check.agrees}
    is_larger = reported["C"] > found.formula["C"] + 3 if reported else {"protons", "carbons"} <= failed
    return is_larger and not any(map(str.isdigit, name)) and len(name) < 25


def check_data(data: DataSet) -> list[Check]:
    smiles = data.product.smiles if data.product and not data.entry.is_prose else None
    found, reported = profile(smiles), reported_formula(data.measurements)
    is_labelled = bool(smiles and ("[2H]" in smiles or "[13C" in smiles or "[18" in smiles or "[15" in smiles))

    def by_formula() -> list[Check]:
        checks = _against(data, [reported] if reported else [], nuclei_in(reported) if reported else None)
        return [
            replace(check, message=check.message.replace("the structure", "the reported formula")) for check in checks
        ]

    if not (data.product and smiles and found) or is_labelled:
        return [*(_formula_checks(data, found) if found else ()), *by_formula()]
    checks = [*_formula_checks(data, found), *_against(data, forms_of(found), nuclei_of(smiles))]
    if _is_a_piece_of_the_name(data.product.name, found, checks, reported):
        return by_formula()
    if not _is_another_compound(checks, reported):
        return checks
    failed = [check for check in checks if not check.agrees and check.kind in _OF_THE_STRUCTURE]
    evidence = " and ".join(dict.fromkeys(_EVIDENCE[check.kind] for check in failed))
    given = (
        f"the data are those of {write_formula(reported)}"
        if reported
        else failed[0].message.partition("; ")[2].rstrip(".")
    )
    message = (
        f"The name and the data disagree, in the {evidence}: the name is read "
        f"as {write_formula(found.formula)}, but {given}."
    )
    identity = Check(
        "formula" if failed[0].kind == "formula" and len({c.kind for c in failed}) == 1 else "identity",
        False,
        message,
        failed[0].span,
    )
    return [identity, *by_formula()]
