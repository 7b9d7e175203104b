"""Cuts text into the words that the reader tags.

A systematic name stays one word, so procedures are short. Punctuation comes off whatever the spacing around it.
"""

import re
from bisect import bisect_left, bisect_right
from functools import lru_cache
from operator import itemgetter

from engine.reader.tags import Scored
from engine.spans import Span

_CHUNK = re.compile(r"\S+")
_LINE = re.compile(r"\S[^\n]*")
_OPENING, _CLOSING = "([{", ")]}"
BRACKET = re.compile(r"[()\[\]{}]")
_EDGE_MARKS = '.,;:!?%"“”'
_SEPARATOR = re.compile(
    r"[/;:=%×°~<>→&]"
    r"|(?<=[a-z]{3})[,.](?=[A-Za-z])"  # a space left out
    r"|(?<=[gLl]),(?=\d)"
    r"|(?<=[a-z]{3})[,.](?=\d{1,3}$)"  # a citation
    r"|-(?=-)|(?<=-)-"
)
_NUMBER_AND_UNIT = re.compile(r"(\d[\d.,]*+)(mg|kg|m[lL]|[μµu][lL]|[mμµu]?mol|eq|equiv|min|hr?s?|M|N)|(\d+\.\d+)([gL])")
# "chloroform-methanol" and "Pd-catalysed", but nothing with a locant.
_HYPHENATED_WORDS = re.compile(r"(?:[a-z]-)?[A-Za-z][A-Za-z\d]++(?:-(?![dD]\d)(?:[a-z]-)?[A-Za-z][A-Za-z\d]++)+")
_ATTACHED_ASIDE = re.compile(
    r"\((?:[1-9]\d*[a-z]?|\d[\d.,]*+ ?(?:[mμµuk]?[gLl]|mmol|%)[^()]*|\d+(?:[:/]\d[^()]*|-\d+%)|aq\.?|[gsl])\)$"
)
_RUN_ON = re.compile(r"\([1-9]\d?[a-z]?\)(?=[A-Z][a-z]{2,}$)")  # "(8i)Yellow"
_PEAK = r"(?:\d{1,3}\.\d{1,3}(?: ?- ?\d{1,3}\.\d{1,3})?(?: ?\((?![^()]{0,60}(?:\d ?m?[gL]|mol)\b)[^()]{1,60}\))?[,;] )"
_MARK = r"(?:[^\w\s()\[\]{}] ?)"
_PASSED_OVER = re.compile(rf"(?<![\d.]){_PEAK}{{3}}({_PEAK}{{2,}}+)|{_MARK}{{8}}({_MARK}{{4,}}+)")
_LONGEST_CACHED = 300


class Words:
    """A procedure's words, and the way from ranges of them to ranges of the whole text."""

    def __init__(self, text: str, procedure: Span) -> None:
        self.places: list[Span] = []
        self.strings: list[str] = []
        self.line_starts: list[int] = []  # but for the first line
        for line in _LINE.finditer(text, *procedure):
            if self.strings:
                self.line_starts.append(len(self.strings))
                # The training text has no line breaks, so the reader is shown the full stop that a heading omits.
                if self.strings[-1] not in ".:;,":
                    self.strings.append(".")
                    self.places.append(Span(self.places[-1].end, self.places[-1].end))
            places = words_to_read(text, Span(*line.span()))
            self.places += places
            self.strings += [text[start:end] for start, end in places]

    def place(self, words: Span) -> Span:
        return Span(self.places[words.start].start, self.places[words.end - 1].end)

    def edges(self) -> tuple[dict[int, int], dict[int, int]]:
        """From the offsets at which written words start, and at which they end, to counts of words."""
        written = [(index, place) for index, place in enumerate(self.places) if not self._is_added(index)]
        return {place.start: index for index, place in written}, {place.end: index + 1 for index, place in written}

    def covering(self, place: Span) -> Span:
        """The words that a place touches."""
        start = bisect_right(self.places, place.start, key=itemgetter(1))
        return Span(start, bisect_left(self.places, place.end, key=itemgetter(0)))

    def is_at_end_of_heading(self, words: Span) -> bool:
        return words.end in self.line_starts and self._is_added(words.end)

    def _is_added(self, index: int) -> bool:
        return self.places[index].start == self.places[index].end

    def on_one_line(self, options: list[Scored]) -> list[Scored]:
        if not self.line_starts:
            return options
        return [option for option in options if self._is_on_one_line(option.span)]

    def _is_on_one_line(self, words: Span) -> bool:
        same_line = bisect_right(self.line_starts, words.start) == bisect_right(self.line_starts, words.end - 1)
        return same_line and not self._is_added(words.start)


def split_words(text: str, within: Span | None = None) -> list[Span]:
    words: list[Span] = []
    for chunk in _CHUNK.finditer(text, *(within or ())):
        at, content = chunk.start(), chunk.group()
        if content.isalpha():
            words.append(Span(at, chunk.end()))
        else:
            cuts = _cached_cuts(content) if len(content) <= _LONGEST_CACHED else _cuts(content)
            words += [Span(at + start, at + end) for start, end in cuts]
    return words


def words_to_read(text: str, within: Span) -> list[Span]:
    """All but the middle of a row of marks, and of each peak list, which can be most of a paragraph."""
    words, start = [], within.start
    for found in _PASSED_OVER.finditer(text, *within):
        words += split_words(text, Span(start, found.start(found.lastindex or 0)))
        start = found.end()
    return words + split_words(text, Span(start, within.end))


def bracket_partners(text: str) -> dict[int, int]:
    """The place of each opening bracket that closes, to the place where it does. Typists mix bracket shapes."""
    partners, unclosed = {}, []
    for bracket in BRACKET.finditer(text):
        if bracket[0] in _OPENING:
            unclosed.append(bracket.start())
        elif unclosed:
            partners[unclosed.pop()] = bracket.start()
    return partners


def is_balanced(text: str) -> bool:
    return 2 * len(bracket_partners(text)) == len(BRACKET.findall(text))


def _cuts(chunk: str) -> tuple[tuple[int, int], ...]:
    partners = bracket_partners(chunk)
    pending, words = [(0, len(chunk))], []
    while pending:
        start, end = pending.pop()
        parts = _divide(chunk, start, end, partners) if end - start > 1 else []
        if parts:
            pending.extend(part for part in reversed(parts) if part[0] < part[1])
        else:
            words.append((start, end))
    return tuple(words)


_cached_cuts = lru_cache(maxsize=20_000)(_cuts)


def _divide(chunk: str, start: int, end: int, partners: dict[int, int]) -> list[tuple[int, int]]:
    """One step of cutting; no parts where the range is a word."""
    if chunk[end - 1] in _EDGE_MARKS:
        return [(start, end - 1), (end - 1, end)]
    if chunk[start] in _EDGE_MARKS:
        return [(start, start + 1), (start + 1, end)]
    if partners.get(start) == end - 1:
        return _around([start, end - 1], start, end)
    marks, place = [], start
    while place < end:
        if place in partners:
            place = partners[place]
        elif chunk[place] in _OPENING + _CLOSING or _SEPARATOR.match(chunk, place):
            marks.append(place)
        place += 1
    if marks:
        return _around(marks, start, end)
    if _HYPHENATED_WORDS.fullmatch(chunk, start, end):
        return _around([place for place in range(start, end) if chunk[place] == "-"], start, end)
    if amount := _NUMBER_AND_UNIT.fullmatch(chunk, start, end):
        unit = amount.start(amount.lastindex or 0)
        return [(start, unit), (unit, end)]
    if run_on := _RUN_ON.search(chunk, max(start + 1, end - 20), end):
        return [(start, run_on.end()), (run_on.end(), end)]
    aside = _ATTACHED_ASIDE.search(chunk, max(start + 1, end - 40), end)
    return [(start, aside.start()), (aside.start(), end)] if aside and aside.start() in partners else []


def _around(marks: list[int], start: int, end: int) -> list[tuple[int, int]]:
    parts = []
    for mark in marks:
        parts += [(start, mark), (mark, mark + 1)]
        start = mark + 1
    return [*parts, (start, end)]
