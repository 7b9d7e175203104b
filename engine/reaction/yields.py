"""The mass and yield of a product, which often stand apart from its name."""

from engine.annotation.annotate import Entry
from engine.annotation.results import is_purity, reports_result
from engine.annotation.substances import Substance
from engine.document import Quantities, Quantity
from engine.spans import Span

_KEPT = ("grams", "millimoles", "percent", "parts", "purity")


def _as_result(entry: Entry, values: dict[str, Quantity]) -> dict[str, Quantity]:
    kept = {name: quantity for name, quantity in values.items() if name in _KEPT}
    if "percent" in kept and (place := kept["percent"].span) and is_purity(entry.wording, place):
        percent = kept.pop("percent")
        if "w" in place.of(entry.wording.text) or entry.wording.after(place.end, "by? <hplc>|<gc>|weight"):
            kept.setdefault("purity", percent)
    return kept


def read_yield(entry: Entry, step: Span, places: list[Substance], *, is_alone: bool) -> Quantities:
    """The last report that gives a yield, or else the last that gives a mass, since crude material comes first."""
    wording = entry.wording
    reports = [(substance.start, _as_result(entry, substance.quantities)) for substance in places]
    before = Span(step.start, places[0].start if places else step.end)
    counted = [substance.end for substance in entry.within(before) if substance.has("millimoles")]
    last_input = max([step.start, *counted, *(verb.start for verb in wording["work_up"].within(*before)[:1])])
    for run in entry.loose:
        is_its = is_alone or any(0 <= run.start - substance.end < 60 for substance in places)
        if step.holds(run.span) and is_its and reports_result(wording, run, is_late=run.start >= last_input):
            reports.append((run.start, _as_result(entry, run.values)))
    reports = sorted((report for report in reports if report[1]), key=lambda report: report[0])
    if not reports:
        return Quantities()
    place, best = max(reversed(reports), key=lambda report: ("percent" in report[1], "grams" in report[1]))
    for other_place, other in reports:
        is_same_report = len(reports) == 2 or wording.sentence_at(other_place) == wording.sentence_at(place)
        if is_same_report and not other.keys() & best.keys():
            best = best | other
    return Quantities(**best)
