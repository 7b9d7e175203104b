"""The temperatures and times of a step's reaction."""

from engine.annotation.annotate import Entry
from engine.annotation.wording import Wording
from engine.document import Condition
from engine.spans import Span


def _stated(wording: Wording, stretch: Span, asides: list[Span]) -> list[Condition]:
    """In text order, but that "for 2 h at 80 °C" puts its temperature first, as a scheme does."""
    found: list[Condition] = []
    measures = [*wording["temperature"].within(*stretch), *wording["time"].within(*stretch)]
    for measure in sorted(measures, key=lambda measure: measure.span):
        is_property = wording.before(measure.start, "<no_condition>|dried _|.|:|=|(|<number>|-*")
        if (is_property and measure.start - is_property.start < 35) or any(
            aside.holds(measure.span) for aside in asides
        ):
            continue
        last = found[-1] if found else None
        gap = (last.span.end if last else 0), measure.start
        if last and last.kind == measure.field and wording.fills(*gap, "temperature? ( ca|about|approx|~? .?"):
            continue
        is_held_at = last and last.kind == "time" != measure.field
        is_held_at = is_held_at and wording.fills(*gap, ".? more|longer? with|under? _? at|under|in|on _? _? _? _? .?")
        found.insert(len(found) - bool(is_held_at), Condition(measure.field, measure.written, measure.span))
    while len(found) > 1 and wording.before(found[-1].span.start, "<cool> down|back? to|at|in|with a|an|about?"):
        found.pop()
    return found


def find_conditions(entry: Entry, step: Span, asides: list[Span]) -> list[Condition]:
    """Each change of temperature, followed by the times spent at it. `asides` tell of other things."""
    conditions, temperature = [], None
    for section in entry.sections:
        if section.kind != "synthesis" or not section.span.overlaps(step):
            continue
        stretch = Span(max(section.span.start, step.start), min(section.span.end, step.end))
        for condition in _stated(entry.wording, stretch, asides):
            if condition.kind == "time" or condition.text != temperature:
                conditions.append(condition)
            if condition.kind == "temperature":
                temperature = condition.text
    return conditions
