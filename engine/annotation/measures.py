"""Numbers with their units: amounts, temperatures, times and the settings of apparatus."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from engine.annotation.lexicon import lexicons
from engine.annotation.numbers import Bounds, in_words, read_bounds, value_of
from engine.annotation.wording import Wording
from engine.chemistry import units
from engine.document import Quantity
from engine.spans import Placed, Span

_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")
_BARE_D = re.compile(r"(?:(?<=[(\[])|(?<=[,;] ))d(?= ?=| \d)")
_LONGEST_NUMBER = 16
# The fields of Quantities that say how much there is of something, not how strong it is.
EXTENSIVE = frozenset({"grams", "millilitres", "millimoles", "equivalents", "parts", "volumes", "weights"})
_SETTINGS = frozenset({"pressure", "wavelength", "power", "current", "voltage", "charge", "flow_rate"})
_WIDEST_RANGE = 2  # its top over its bottom; a wider one is a gradient, or a label before an amount
_DENSITIES = 0.55, 3.5


@dataclass(eq=False)
class Measure(Placed):
    field: str  # of Quantities, a kind of condition, or "other"
    written: str  # an amount's number, empty if it cannot be told; a condition as it is shown
    scale: float = 1.0  # from the written number to the field's unit
    may_be_label: bool = False  # as "3g" and "2h" may
    bounds: Bounds | None = None  # of a condition, or of an amount that is a range
    unit: str | None = None  # of a condition

    def quantity(self, *, commas_are_decimal: bool | None) -> Quantity | None:
        """ "1,250" is read only if the rest of the text shows what a comma means."""
        written = str(in_words(self.written) or self.written)
        if _THOUSANDS.fullmatch(written):
            is_ambiguous = written.count(",") == 1 and "." not in written
            if is_ambiguous and commas_are_decimal is None:
                return None
            if not (is_ambiguous and commas_are_decimal):
                written = written.replace(",", "")
        whole, _, decimals = written.replace(",", ".").partition(".")
        if not (whole + decimals).isdecimal() or not (value := float(f"{whole or 0}.{decimals or 0}")):
            return None
        rounding = 0.5 * 10 ** -len(decimals) * self.scale
        if self.bounds and self.bounds.low and self.bounds.high:
            low, high = self.bounds.low * self.scale, self.bounds.high * self.scale
            return Quantity((low + high) / 2, self.span, rounding, low=low, high=high)
        return Quantity(value * self.scale, self.span, rounding)


def comma_style(amounts: list[Measure]) -> bool | None:
    """Whether these numbers use the comma as their decimal mark, if they show it."""
    has_commas = any("," in amount.written and not _THOUSANDS.fullmatch(amount.written) for amount in amounts)
    has_points = any("." in amount.written for amount in amounts)
    return has_commas if has_commas != has_points else None


def mark_measures(wording: Wording, tabled: Iterable[Measure] = ()) -> None:
    """`tabled` are numbers whose unit stands in the title of their column."""
    found = [*_numbered(wording), *_worded(wording), *_densities(wording), *tabled]
    for measure in found:
        written = measure.span.of(wording.text)
        measure.may_be_label = written[:-1].isdigit() and written[-1] in "ghl" and len(written) < 5
    for kind in ("amount", "temperature", "time", "setting"):
        kept: list[Measure] = []
        own = (measure for measure in found if _kind(measure.field) == kind)
        for measure in sorted(own, key=lambda measure: (measure.start, -measure.end)):
            if not kept or kept[-1].end <= measure.start:
                kept.append(measure)
        wording.mark(kind, kept)


def _kind(field: str) -> str:
    return "setting" if field in _SETTINGS else field if field in ("temperature", "time", "other") else "amount"


def _densities(wording: Wording) -> Iterator[Measure]:
    """Those that a word announces, as in "(2 mL, d 1.04)". Their unit is often left out."""
    leads = [*wording["density_word"], *(Span(*match.span()) for match in _BARE_D.finditer(wording.text))]
    for lead in leads:
        found = wording.after(lead.end, "=|:|of|.? <number>")
        written = wording.word_before(found.end) if found else ""
        if found and not written.isdigit() and _DENSITIES[0] <= (value_of(written) or 0) <= _DENSITIES[1]:
            whole = wording.after(found.end, "g / ml|cm3|cc") or found
            if whole is not found or wording.word_after(found.end) in ",;)\n":
                yield Measure(Span(lead.start, whole.end), "density", written)


def _worded(wording: Wording) -> Iterator[Measure]:
    for span in wording["worded"]:
        first = bisect_left(wording.starts, span.start)
        phrases = lexicons().words.phrases_at(wording.tokens, wording.words, first)
        _, field, shown = next(kinds for kinds, _ in reversed(phrases) if kinds[0] == "worded")
        if wording.word_after(span.end) != "=":  # "RT = 1.2 min" is a retention time
            yield Measure(span, field, shown)


def _numbered(wording: Wording) -> Iterator[Measure]:
    text, tokens, words = wording.text, wording.tokens, wording.words
    digits = (
        Span(*place) for word, *place in zip(words, wording.starts, wording.ends, strict=True) if _is_number(word)
    )
    for number in sorted([*digits, *wording["count"]]):
        first = bisect_left(wording.starts, number.end + text.startswith("-", number.end))
        if first == len(words) or not (found := lexicons().units.phrases_at(tokens, words, first)):
            continue
        (field, unit), last = found[-1]
        place, is_word = Span(number.start, wording.ends[last]), not _is_number(wording.word_after(number.start))
        is_closed_up = wording.starts[first] == number.end
        if _is_a_tail(text[max(0, number.start - 2) : number.start], field):
            continue
        if field == "time" and not (tokens[last] == "d" and is_closed_up):
            if not (is_word and len(tokens[last]) == 1):
                yield _condition(wording, number, place, field, unit)
        elif field == "temperature":
            is_label = tokens[first] in "CK" and is_closed_up and _may_be_label(wording, place)
            if not (is_word or is_label or place.of(text) == "13 C"):
                yield _condition(wording, number, place, field, unit)
        elif field in _SETTINGS or (tokens[last] == "V" and _is_electrochemical(wording, number)):
            if not is_word and (tokens[last] != "A" or _is_electrochemical(wording, number)):
                yield _condition(wording, number, place, *((field, unit) if field in _SETTINGS else ("voltage", "V")))
        elif field == "density":
            if _DENSITIES[0] <= (value_of(number.of(text)) or 0) <= _DENSITIES[1]:
                yield Measure(place, field, number.of(text))
        elif field != "time" and (not is_word or (in_words(number.of(text).lower()) and field != "volumes")):
            yield _amount(wording, number, place, field, unit)


def _may_be_label(wording: Wording, place: Span) -> bool:
    """As "13C" and "Example 5C" are, and the "50C" of "at 50C" or "50C, 2h" is not."""
    if wording.before(place.start, "at|to|@ -?") and not wording.after(place.end, "-? <technique>"):
        return int(value_of(place.of(wording.text)[:-1]) or 1) % 5 != 0 and not wording.before(place.start, "at|@ -?")
    return not wording.after(place.end, ",|for|/? <number> h|hr|hrs|min") and not wording.after(
        place.end, ",? <worded>"
    )


def _is_electrochemical(wording: Wording, place: Span) -> bool:
    return wording.has("electrochemical", place.start - 250, place.end + 250)


def _is_a_tail(before: str, field: str) -> bool:
    """Whether a number after these two characters is the end of something else: "3/4 h", "H-6eq"."""
    is_fraction = before[:1].isdigit() and before[1:] in (".", "/" if field != "percent" else ".")
    return is_fraction or (before[:1].isupper() and before[1:] == "-")


def _is_number(word: str) -> bool:
    return (word[0].isdecimal() or word[-1].isdecimal() or word == "½") and not word[0].isalpha()


def _amount(wording: Wording, number: Span, place: Span, field: str, unit: str) -> Measure:
    written, scale = number.of(wording.text).lower(), units.scale(unit, field)
    is_list_item = wording.text.endswith((" -", "- "), 0, number.start)
    if wording.before(number.start, "<number> -|to|±") and not is_list_item:
        bounds = read_bounds(wording, number)
        is_range = bounds.low and bounds.high and bounds.high <= _WIDEST_RANGE * bounds.low and "," not in bounds.shown
        if not is_range or (bounds.high != value_of(written) and "±" not in bounds.shown):
            return Measure(place, field, "")
        return Measure(Span(bounds.start, place.end), field, written, scale, bounds=bounds)
    if len(written) > _LONGEST_NUMBER or wording.word_before(number.start) == "hundred":
        return Measure(place, field, "")
    # "3 × 20 mL" and "20 mL × 3"
    if times := wording.before(place.start, "2|3|4|5|6|7|8|9|1 x|×"):
        return Measure(Span(times.start, place.end), field, written, scale * int(wording.text[times.start]))
    if times := wording.after(place.end, "x|× 2|3|4|5|6|7|8|9|1"):
        return Measure(Span(place.start, times.end), field, written, scale * int(wording.text[times.end - 1]))
    return Measure(place, field, written, scale)


def _condition(wording: Wording, number: Span, place: Span, field: str, unit: str) -> Measure:
    """With the start of its range, and written as a scheme would have it."""
    bounds = read_bounds(wording, number, may_be_negative=field == "temperature")
    is_short = unit not in ("d", "weeks", "s") and not bounds.shown[-1].isalpha()
    written_unit = "°" if unit == "°" else f" {unit if is_short else wording.text[number.end : place.end].lstrip('- ')}"
    shown = (bounds.shown + written_unit).replace(" 1/2", "½").replace("1/2", "½")
    return Measure(Span(bounds.start, place.end), field, shown, bounds=bounds, unit="°C" if unit == "°" else unit)
