"""The mass and yield of a product, which often stand apart from its name."""

import re

from engine.document import Chemical
from engine.reaction.passage import Passage
from engine.reaction.quantities import Reading, Run
from engine.reaction.records import Quantities, Quantity
from engine.reaction.steps import Step

_SAYS_YIELD_BEFORE = re.compile(r"(?:yield\w*|\bY)(?: (?:of|was|is|about))*[ :=,(]*$", re.IGNORECASE)
_SAYS_YIELD_AFTER = re.compile(r"[ )]*(?:\w+\.? ){0,2}?(?:yield|theor)", re.IGNORECASE)
_NOT_A_YIELD = re.compile(r" ?(?:e\.?e\b|d\.?e\b|pur(?:e|ity)|by (?:HPLC|GC|LC|NMR)|area|conver)", re.IGNORECASE)
_PURITY_BEFORE = re.compile(r"(?:purity|e\.?e\.?|assay|content)[ :=of]*$", re.IGNORECASE)
_RESULT_BEFORE = re.compile(
    r"\b(?:solids?|oil|powder|crystals?|needles|prisms|plates|foam|gum|liquid|syrup|product|g[ia]ves?|giving|afford\w*|"
    r"obtain\w*|isolated|provid\w+|yield\w*|weigh\w+)\b[\w ]{0,12}(?:\(\w{1,4}\))?[ ,:;=(]*$",
    re.IGNORECASE,
)
_KEPT = ("grams", "millimoles", "percent", "parts")


def _as_result(passage: Passage, values: dict[str, Quantity]) -> dict[str, Quantity]:
    kept = {name: quantity for name, quantity in values.items() if name in _KEPT}
    place = kept["percent"].span if "percent" in kept else None
    if place and (
        _NOT_A_YIELD.match(passage.after(place.end, 12)) or _PURITY_BEFORE.search(passage.before(place.start, 16))
    ):
        del kept["percent"]
    return kept


def _is_result(passage: Passage, run: Run, *, is_late: bool) -> bool:
    before = passage.before(run.span.start, 40)
    if _SAYS_YIELD_BEFORE.search(before) or "yield" in run.span.of(passage.masked).lower():
        return True
    if "percent" in run.values and _SAYS_YIELD_AFTER.match(passage.after(run.span.end, 30)):
        return True
    is_weighed = "grams" in run.values
    is_bracketed = before.endswith("(") and passage.after(run.span.end, 1) == ")" and "percent" in run.values
    return is_late and (
        (is_weighed and "percent" in run.values)
        or ((is_weighed or is_bracketed) and bool(_RESULT_BEFORE.search(before)))
    )


def read_yield(passage: Passage, reading: Reading, step: Step, places: list[Chemical], *, is_alone: bool) -> Quantities:
    """The last report that gives a yield, or else the last that gives a mass, since crude material comes first."""
    reports = [(chemical.start, _as_result(passage, reading.owned[chemical.span])) for chemical in places]
    first_place = places[0].start if places else step.end
    counted = [
        c.end for c in passage.within(step.span) if "millimoles" in reading.owned[c.span] and c.start < first_place
    ]
    last_input = max(counted, default=step.start)
    for run in reading.loose:
        is_beside = any(0 <= run.span.start - chemical.end < 60 for chemical in places)
        if (
            step.span.holds(run.span)
            and (is_alone or is_beside)
            and _is_result(passage, run, is_late=run.span.start >= last_input)
        ):
            reports.append((run.span.start, _as_result(passage, run.values)))
    reports = sorted((report for report in reports if report[1]), key=lambda report: report[0])
    if not reports:
        return Quantities()
    place, best = max(reversed(reports), key=lambda report: ("percent" in report[1], "grams" in report[1]))
    for other_place, other in reports:
        is_same_report = len(reports) == 2 or passage.sentence_at(other_place) == passage.sentence_at(place)
        if is_same_report and not other.keys() & best.keys():
            best = best | other
    return Quantities(**best)
