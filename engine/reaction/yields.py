"""The mass and yield of a product, which often stand apart from its name."""

import re

from engine.document import Chemical, Quantities, Quantity
from engine.reaction.passage import NAME, Passage
from engine.reaction.phases import WORK_UP_VERB
from engine.reaction.quantities import Reading, Run
from engine.spans import Span

_SAYS_YIELD_BEFORE = re.compile(r"(?:yield\w*|\bY)(?: (?:of|was|is|about))*[ :=,(]*$", re.IGNORECASE)
_SAYS_YIELD_AFTER = re.compile(r"[ )]*(?:\w+\.? ){0,2}?(?:yield|theor)", re.IGNORECASE)
_NOT_A_YIELD = re.compile(
    rf" ?(?:{NAME}|by weight|solution|e\.?e\b|d\.?e\b|pur(?:e|ity)|by (?:HPLC|GC|LC|NMR)|area|conver)", re.IGNORECASE
)
_PURITY_BEFORE = re.compile(r"(?:purity|e\.?e\.?|assay|content)[ :=of]*$", re.IGNORECASE)
_FORM = "solids?|(?<!in )(?<!mineral )oil|powder|crystals?|needles|prisms|plates|foam|gum|liquid|syrup|product"
_RESULT_BEFORE = re.compile(
    rf"\b(?:{_FORM}|g[ia]ves?|giving|afford\w*|obtain\w*|isolated|provid\w+|yield\w*"
    r"|weigh\w+)\b[\w ]{0,12}(?:\(\w{1,4}\))?[ ,:;=(]*$",
    re.IGNORECASE,
)
_RESULT_AFTER = re.compile(rf"[.)]* of (?:an? |the )?(?:[a-z-]+,? ){{0,3}}(?:{_FORM})\b(?! (?:from|obtained))")
_FURTHER_CROP = re.compile(r"\b(?:additional|further|second|another)\b[\w ]{0,20}\(?$")
_IS_USED = re.compile(
    r"\.?\)?(?:(?!which|that|as )[^.,;])*? (?:was|is|were|are) (?:dissolved|suspended|added|treated|stirred|heated"
    r"|reacted)"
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


def is_result(passage: Passage, run: Run, *, is_late: bool = False) -> bool:
    """Whether a run reports a product. One that `is_late`, after all the inputs, needs less wording to show it."""
    before = passage.before(run.span.start, 40)
    if _FURTHER_CROP.search(before):
        return False
    if _SAYS_YIELD_BEFORE.search(before) or "yield" in run.span.of(passage.masked).lower():
        return True
    is_weighed, has_percent = "grams" in run.values, "percent" in run.values
    after = passage.after(run.span.end, 60)
    if has_percent and _SAYS_YIELD_AFTER.match(after):
        return True
    if _IS_USED.match(after):
        return False
    is_described = bool(_RESULT_BEFORE.search(before) or _RESULT_AFTER.match(after))
    if is_weighed and has_percent:
        return is_late or is_described
    is_alone = has_percent and before.endswith(("(", ", ", "; ")) and after.startswith((")", ",", ";", "."))
    return is_late and is_described and (is_weighed or is_alone)


def read_yield(passage: Passage, reading: Reading, step: Span, places: list[Chemical], *, is_alone: bool) -> Quantities:
    """The last report that gives a yield, or else the last that gives a mass, since crude material comes first."""
    reports = [(chemical.start, _as_result(passage, reading.owned[chemical.span])) for chemical in places]
    first_place = places[0].start if places else step.end
    counted = [c.end for c in passage.within(step) if "millimoles" in reading.owned[c.span] and c.start < first_place]
    work_up = WORK_UP_VERB.search(passage.masked, step.start, first_place)
    last_input = max(*counted, step.start, work_up.start() if work_up else step.start)
    for run in reading.loose:
        is_beside = any(0 <= run.span.start - chemical.end < 60 for chemical in places)
        if (
            step.holds(run.span)
            and (is_alone or is_beside)
            and is_result(passage, run, is_late=run.span.start >= last_input)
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
