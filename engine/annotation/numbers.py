"""A number as it is written: in figures or words, with its sign, and as a range, a tolerance or a limit."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from engine.annotation.wording import Wording
from engine.spans import Placed, Span

_UP_TO_NINETEEN = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_WORDS = {word: value for value, word in enumerate(f"{_UP_TO_NINETEEN} seventeen eighteen nineteen".split(), 1)}
_WORDS |= {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "ninety": 90}
_RATIO = re.compile(r"(?<![\w.,:/-])\d{1,3}(?:\.\d{1,2})?(?: ?[:/] ?\d{1,3}(?:\.\d{1,2})?){1,3}+(?![\w/-]|\.\d)")


class Bounds(NamedTuple):
    """A limit has only one of `low` and `high`, and no `value`."""

    start: int
    shown: str
    value: float | None
    low: float | None = None
    high: float | None = None


@dataclass(eq=False)
class Ratio(Placed):
    parts: tuple[float, ...]


def in_words(written: str) -> int:
    return sum(_WORDS.get(word, 0) for word in written.split("-"))


def value_of(written: str) -> float | None:
    """Of "2,5", "−78", "1½", "an" or "two and a half". A comma is a decimal mark."""
    written = written.lower().replace("−", "-").replace("1/2", "½").replace("one-half", "half")
    half = 0.5 * ("½" in written or "half" in written)
    whole = written.replace("½", "").partition(" and ")[0].strip()
    if whole[:1].isalpha():
        return (in_words(whole) or whole in ("a", "an")) + half or None
    try:
        return float(whole.replace(",", ".") or 0) + half if len(whole) < 16 else None
    except ValueError:
        return None


def _signed(wording: Wording, number: Span, *, may_be_negative: bool) -> tuple[int, str]:
    text = wording.text
    sign = wording.before(number.start, "-|+") if may_be_negative else None
    if not sign or text[sign.start - 1 : sign.start].isalnum() or wording.before(sign.start, "°|<number>"):
        return number.start, number.of(text).replace(" ", "", "½" in number.of(text))
    return sign.start, text[sign.start].replace("-", "−") + number.of(text)


def read_bounds(wording: Wording, number: Span, *, may_be_negative: bool = False) -> Bounds:
    """With whatever before the number makes it a range, a tolerance or a limit."""
    text = wording.text
    start, shown = _signed(wording, number, may_be_negative=may_be_negative)
    value = value_of(shown)
    joint = wording.before(number.start, "+ /? -") or wording.before(start, "-|~|to|and|±")
    lead = joint and wording.before(joint.start, "<number> °? c? .?" if may_be_negative else "<number>|<count>")
    other = lead and wording.after(lead.start, "<number>|<count>")
    if joint and other and (text[other.start].isdigit() or (not may_be_negative and in_words(other.of(text).lower()))):
        start, first = _signed(wording, other, may_be_negative=may_be_negative)
        origin = value_of(first)
        if text[joint.start] in "±+":
            spread, shown = value_of(number.of(text)), f"{first} ± {number.of(text)}"
            if origin is None or spread is None:
                return Bounds(start, shown, None)
            return Bounds(start, shown, origin, origin - spread, origin + spread)
        shown = first + {"-": "–", "~": "~"}.get(text[joint.start], " to ") + shown
        if origin is None or value is None:
            return Bounds(start, shown, None)
        return Bounds(start, shown, (origin + value) / 2, min(origin, value), max(origin, value))
    if limit := wording.before(start, "<at_most>"):
        return Bounds(limit.start, f"below {shown}", None, high=value)
    if limit := wording.before(start, "<at_least>"):
        return Bounds(limit.start, f"{'above' if may_be_negative else 'at least'} {shown}", None, low=value)
    return Bounds(start, shown, value)


def ratios_in(text: str, span: Span) -> Iterator[Ratio]:
    for match in _RATIO.finditer(text, *span):
        yield Ratio(Span(*match.span()), tuple(float(part) for part in match[0].replace("/", ":").split(":")))
