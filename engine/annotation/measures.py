"""Numbers with their units: amounts, temperatures and times."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass

from engine.annotation.lexicon import lexicons
from engine.annotation.wording import Wording
from engine.chemistry import units
from engine.document import Quantity
from engine.spans import Placed, Span

_UP_TO_TWELVE = "one two three four five six seven eight nine ten eleven twelve"
_NUMBER_WORDS = {word: value for value, word in enumerate(_UP_TO_TWELVE.split(), 1)}
_NUMBER_WORDS |= {"fifteen": 15, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "ninety": 90}
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")
_LONGEST_NUMBER = 16
# The fields of Quantities that say how much there is of something, not how strong it is.
EXTENSIVE = frozenset({"grams", "millilitres", "millimoles", "equivalents", "parts"})


@dataclass(eq=False)
class Measure(Placed):
    field: str  # of Quantities, or "temperature", "time" or "other"
    written: str  # an amount's number, empty for a range; a condition as it is shown
    scale: float = 1.0  # from the written number to the field's unit
    may_be_label: bool = False  # as "3g" and "2h" may

    def quantity(self, *, commas_are_decimal: bool | None) -> Quantity | None:
        """ "1,250" is read only if the rest of the text shows what a comma means."""
        written = str(_in_words(self.written) or self.written)
        if _THOUSANDS.fullmatch(written):
            is_ambiguous = written.count(",") == 1 and "." not in written
            if is_ambiguous and commas_are_decimal is None:
                return None
            if not (is_ambiguous and commas_are_decimal):
                written = written.replace(",", "")
        whole, _, decimals = written.replace(",", ".").partition(".")
        if not (whole + decimals).isdecimal() or not (value := float(f"{whole or 0}.{decimals or 0}")):
            return None
        return Quantity(value * self.scale, self.span, 0.5 * 10 ** -len(decimals) * self.scale)


def _in_words(written: str) -> int:
    return sum(_NUMBER_WORDS.get(word, 0) for word in written.split("-"))


def comma_style(amounts: list[Measure]) -> bool | None:
    """Whether these numbers use the comma as their decimal mark, if they show it."""
    has_commas = any("," in amount.written and not _THOUSANDS.fullmatch(amount.written) for amount in amounts)
    has_points = any("." in amount.written for amount in amounts)
    return has_commas if has_commas != has_points else None


def mark_measures(wording: Wording) -> None:
    found = [*_numbered(wording), *_worded(wording)]
    for measure in found:
        written = measure.span.of(wording.text)
        measure.may_be_label = written[:-1].isdigit() and written[-1] in "ghl" and len(written) < 5
    for kind in ("amount", "temperature", "time"):
        kept: list[Measure] = []
        own = (measure for measure in found if measure.field == kind or (kind == "amount" and _is_amount(measure)))
        for measure in sorted(own, key=lambda measure: (measure.start, -measure.end)):
            if not kept or kept[-1].end <= measure.start:
                kept.append(measure)
        wording.mark(kind, kept)


def _is_amount(measure: Measure) -> bool:
    return measure.field not in ("temperature", "time", "other")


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
            if not is_word and not (tokens[first] in "CK" and is_closed_up):
                yield _condition(wording, number, place, field, unit)
        elif field != "time" and (not is_word or _in_words(number.of(text).lower())):
            yield _amount(wording, number, place, field, unit)


def _is_a_tail(before: str, field: str) -> bool:
    """Whether a number after these two characters is the end of something else: "3/4 h", "H-6eq"."""
    is_fraction = before[:1].isdigit() and before[1:] in (".", "/" if field != "percent" else ".")
    return is_fraction or (before[:1].isupper() and before[1:] == "-")


def _is_number(word: str) -> bool:
    return (word[0].isdecimal() or word[-1].isdecimal() or word == "½") and not word[0].isalpha()


def _amount(wording: Wording, number: Span, place: Span, field: str, unit: str) -> Measure:
    written, scale = number.of(wording.text).lower(), units.scale(unit, field)
    if wording.before(number.start, "<number> -|to") and not wording.text.endswith((" -", "- "), 0, number.start):
        return Measure(place, field, "")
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
    text = wording.text

    def signed(value: Span) -> tuple[int, str]:
        sign = wording.before(value.start, "-|+") if field == "temperature" else None
        if (
            not sign
            or text[sign.start - 1 : sign.start].isalnum()
            or wording.before(sign.start, "<temperature>|°|<number>")
        ):
            return value.start, value.of(text).replace(" ", "", "½" in value.of(text))
        return sign.start, text[sign.start].replace("-", "−") + value.of(text)

    start, shown = signed(number)
    joint = wording.before(start, "-|~|to|and")
    if joint and (low := wording.before(joint.start, "<number>|<count> °? c? .?")):
        value = wording.after(low.start, "<number>|<count>")
        if value and (field == "time" or text[low.start].isdigit()) and not wording.after(low.start, "a|an"):
            start, first = signed(value)
            shown = first + {"-": "–", "~": "~"}.get(text[joint.start], " to ") + shown
    written_unit = text[number.end : place.end].lstrip("- ")
    is_short = unit and not shown[-1].isalpha()
    shown += "°" if unit == "°" else f" {unit if is_short else written_unit}"
    return Measure(Span(start, place.end), field, shown.replace(" 1/2", "½").replace("1/2", "½"))
