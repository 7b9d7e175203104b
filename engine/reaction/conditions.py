"""The temperatures and times of a step's reaction, and whether its conditions are given elsewhere."""

from collections.abc import Iterator

from engine.annotation.annotate import Entry
from engine.annotation.wording import ALIAS, NAME, Wording
from engine.document import Condition
from engine.spans import Span

_FARTHEST_PLACE = 70  # from "as described" to "Example 3"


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


def _place_cited(wording: Wording, phrase: Span) -> int | None:
    """The end of the "Example 3" that a phrase such as "as described in" leads to."""
    for word in wording.outside_brackets(phrase.end, phrase.end + _FARTHEST_PLACE):
        if wording.word_after(word.start) in ".;,\n":
            break
        place = wording.after(word.start, "<cited>|above|previously") or wording.after(
            word.start, f"for {NAME} {ALIAS}*"
        )
        if place := place or wording.after(word.start, "scheme <number>"):
            return place.end
    return None


def _citations(wording: Wording, span: Span) -> Iterator[Span]:
    for phrase in wording["named_procedure"].within(*span):
        cited = wording["cited"].at(phrase.end - 1)
        yield Span(phrase.start, cited.end if cited else phrase.end)
    for phrase in wording["like_procedure"].within(*span):
        yield Span(phrase.start, _place_cited(wording, phrase) or phrase.end)
    for phrase in wording["as_in"].within(*span):
        if end := _place_cited(wording, phrase):
            yield Span(phrase.start, end)
    for cited in wording["cited"].within(*span):
        if wording.word_before(cited.start) == "by" and cited.key.startswith(("method", "procedure")):
            yield cited.span


def find_elsewhere(wording: Wording, span: Span, asides: list[Span]) -> Condition | None:
    """A pointer to another procedure. One among `asides` tells only where a starting material came from."""
    for place in sorted(_citations(wording, span), key=lambda place: (place.start, -place.end)):
        is_origin = wording.before(place.start, f"{NAME}|{ALIAS}|) ,? (? <made>|obtained by|in? the|a|an?")
        if not is_origin and not any(aside.start <= place.start < aside.end for aside in asides):
            return Condition("elsewhere", place.of(wording.text), place)
    return None
