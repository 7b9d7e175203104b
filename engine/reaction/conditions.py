"""The conditions of a step's reaction."""

from engine.annotation.annotate import Entry
from engine.annotation.wording import Wording
from engine.document import Condition
from engine.reaction.surroundings import INERT_GASES, find_surroundings, measured
from engine.spans import Span


def temperatures_and_times(wording: Wording, stretch: Span, asides: list[Span]) -> list[Condition]:
    """In text order, but that "for 2 h at 80 °C" puts its temperature first, as a scheme does."""
    found: list[Condition] = []
    measures = [*wording["temperature"].within(*stretch), *wording["time"].within(*stretch)]
    for measure in sorted(measures, key=lambda measure: measure.span):
        is_property = wording.before(measure.start, "<no_condition> _|.|:|=|(|<number>|-*")
        if measure.may_be_label and wording.before(measure.start, "<title>|<compound_word>"):
            continue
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
        is_residence = measure.field == "time" and (
            wording.before(measure.start, "<residence>|tr|tres of|=|:|was|(*")
            or wording.after(measure.end, "<residence>")
        )
        found.insert(len(found) - bool(is_held_at), measured(measure, "residence_time" if is_residence else None))
    return found


def _is_cooling_down(entry: Entry, temperature: Condition, end: int) -> bool:
    """Cooling for the work-up, after which nothing more is put in."""
    is_cooled = entry.wording.before(temperature.span.start, "<cool> down|back? to|at|in|with a|an|about?")
    return bool(is_cooled) and not any(found.starts_reaction for found in entry.within(Span(temperature.span.end, end)))


def find_conditions(entry: Entry, step: Span, asides: list[Span]) -> list[Condition]:
    """Each change of temperature, followed by the times spent at it; then the rest. `asides` tell of other things."""
    conditions, temperature = [], None
    others: list[Condition] = []
    for section in entry.sections:
        if section.kind != "synthesis" or not section.span.overlaps(step):
            continue
        stretch = Span(max(section.span.start, step.start), min(section.span.end, step.end))
        stated = temperatures_and_times(entry.wording, stretch, asides)
        stated = [found for found in stated if not entry.wording.before(found.span.start, "dried _? _? _? _?")]
        while len(stated) > 1 and _is_cooling_down(entry, stated[-1], stretch.end):
            stated.pop()
        others += find_surroundings(entry.wording, stretch, entry.within(stretch))
        for condition in stated:
            if condition.kind != "temperature" or condition.text != temperature:
                conditions.append(condition)
            if condition.kind == "temperature":
                temperature = condition.text
    gases = [condition for condition in others if condition.kind == "atmosphere"]
    gas = sorted(gases, key=lambda condition: condition.text in INERT_GASES.values())[:1]
    distinct = {(c.kind, c.text): c for c in reversed(others) if c.kind != "atmosphere"}
    return [*conditions, *gas, *reversed(distinct.values())]
