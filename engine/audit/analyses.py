"""An elemental analysis: its calculated percentages against its formula, and the found ones against those."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from engine.characterisation.figures import readings_of, solvated
from engine.chemistry.formulas import average_mass, write_formula
from engine.document import Check, Figure, Measurement

_CALCULATED_SLACK = 0.12  # older atomic weights, and truncation
_FOUND_SLACK = 0.4  # what journals allow


def _percentages(formula: Mapping[str, float]) -> dict[str, float]:
    whole = average_mass(formula)
    return {element: 100 * average_mass({element: count}) / whole for element, count in formula.items()}


def _compared(expected: Mapping[str, float], figures: Sequence[Figure], slack: float, lead: str, verb: str) -> Check:
    pairs = [(figure, expected.get(figure.of, 0.0)) for figure in figures]
    apart = [(f, value) for f, value in pairs if abs(f.value - value) > slack + 10**-f.decimals / 2]
    shown = apart or pairs
    theirs = ", ".join(f"{figure.of} {figure.value:.{figure.decimals}f}" for figure, _ in shown)
    message = f"{lead} {', '.join(f'{figure.of} {value:.2f}' for figure, value in shown)}%; the text {verb} {theirs}%."
    return Check("analysis", not apart, message, shown[0][0].span)


def check_analysis(report: Measurement, molecules: Sequence[Counter[str]]) -> Iterator[Check]:
    """With no formula of its own, it is set against the first of `molecules` that it fits."""
    core, added = solvated(report.formula or "")
    options = [(str(report.formula), {e: f[e] + added.get(e, 0) for e in (*f, *added)}) for f in readings_of(core) if f]
    options += [(write_formula(molecule), dict(molecule)) for molecule in reversed(molecules)]
    expected = {figure.of: figure.value for figure in report.calculated}
    lead = "The text calculates"
    if options:
        figures, slack = (report.calculated, _CALCULATED_SLACK) if report.calculated else (report.found, _FOUND_SLACK)
        verb = "calculates" if report.calculated else "finds"
        checks = [_compared(_percentages(formula), figures, slack, f"{name} is", verb) for name, formula in options]
        # Percentages that fit the structure show that the slip is in the formula, which has its own check.
        check = next((check for check in checks if check.agrees), checks[0])
        yield check
        if (
            not check.agrees
            and _compared(_percentages(options[0][1]), report.found or figures, _FOUND_SLACK, "", "").agrees
        ):
            return
    if comparable := [figure for figure in report.found if figure.of in expected]:
        yield _compared(expected, comparable, _FOUND_SLACK, lead, "finds")
