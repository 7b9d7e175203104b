"""Cuts a text into entries: each a procedure with its heading, work-up and data."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from engine.annotation.layout import is_heading_line, is_prose, opens_heading, tells_result
from engine.annotation.markers import LABEL
from engine.annotation.measures import EXTENSIVE
from engine.annotation.sentences import lines
from engine.annotation.titles import is_bare_name, opens_with_labelled_name
from engine.annotation.wording import Wording
from engine.spans import Span

LONGEST_ENTRY = 6_000
_LONGEST_FURNITURE = 8  # lines of a page's header and footer


@dataclass
class _Open:
    """The entry that is being read, and what it has had so far."""

    span: Span
    last_line: Span
    has_body: bool = False
    has_result: bool = False
    has_data: bool = False
    is_prose: bool = False

    def take(self, wording: Wording, sentence: Span) -> None:
        self.span = Span(self.span.start, sentence.end)
        self.has_data = self.has_data or wording.has("data_opening", *sentence)
        is_yielded = wording.has("amount", *sentence) and any(
            wording.has(kind, *sentence) for kind in ("yield", "form")
        )
        is_yielded = is_yielded and not wording.has("narrative", *sentence) and "%" in sentence.of(wording.text)
        self.has_body = self.has_body or self.has_data or is_yielded or wording.has("narrative", *sentence)
        self.has_result = self.has_result or self.has_data or is_yielded or tells_result(wording, sentence)


def find_entries(wording: Wording) -> list[Span]:
    """Spans in order that cover all but blank text. None is longer than `LONGEST_ENTRY`."""
    entries: list[_Open] = []
    paragraphs = lines(wording.text, Span(0, len(wording.text)))
    for index, line in enumerate(paragraphs):
        following = paragraphs[index + 1 : index + _LONGEST_FURNITURE]
        if not entries or _opens_entry(wording, entries[-1], line, following):
            entries.append(_Open(line, line))
        for sentence in wording.sentences.within(*line):
            if sentence.start > line.start and entries[-1].has_body and _runs_in(wording, entries[-1], sentence):
                entries.append(_Open(sentence, line))
            entries[-1].take(wording, sentence)
        entries[-1].is_prose |= entries[-1].span.start <= line.start and is_prose(wording, line)
        entries[-1].last_line = line
        entries[-1].has_body |= bool(wording["table_row"].at(line.start))
    return [piece for entry in entries for piece in _bounded(wording, entry.span)]


def _is_first_step(wording: Wording, start: int) -> bool:
    charge = "a|an _|<number>|-|,|.|(|)* <use>|<vessel>"
    return bool(wording.after(start, "<first_step>") or (wording.text[start] == "A" and wording.after(start, charge)))


def _runs_in(wording: Wording, entry: _Open, sentence: Span) -> bool:
    if opens_with_labelled_name(wording, sentence):
        return True
    if wording.after(sentence.start, "<template_title>") and wording.text[sentence.start].isupper():
        return entry.has_result
    if opens_heading(wording, sentence.start):
        return entry.has_data
    return entry.has_data and is_bare_name(wording, sentence)


def _opens_entry(wording: Wording, entry: _Open, line: Span, following: Sequence[Span]) -> bool:
    if wording["table_row"].at(line.start) or wording["table_row"].at(entry.span.start):
        return True
    if not entry.has_body:
        return False
    if "|" in (wording.text[line.start], wording.text[entry.last_line.start]) and entry.has_result:
        return wording.text[line.start] != wording.text[entry.last_line.start]
    first = wording.sentence_at(line.start)
    if opens_heading(wording, line.start) or _runs_in(wording, entry, first):
        return True
    if is_heading_line(wording, line):
        if (
            (code := LABEL.match(wording.text, *line))
            and code[0][:2].isalpha()
            and wording.after(code.end(), "<brackets>? :|.? $")
        ):
            return entry.has_result and bool(following)  # a lab code, in place of a name
        if is_bare_name(wording, line):
            return bool(following)
        words = line.of(wording.text).strip(".:").split(" ")
        has_word = any(len(word) > 3 and word.isalpha() for word in words)
        return (entry.has_result or entry.is_prose) and has_word and _heads_something(wording, following)
    is_measured = any(amount.field in EXTENSIVE for amount in wording["amount"].within(*line))
    if entry.is_prose:
        return is_measured
    if is_prose(wording, line):
        return True
    if not entry.has_result or wording.after(line.start, "<data_opening>"):
        return False
    if wording.after(line.start, "<carries_on>"):
        return bool(wording.after(line.start, "the|this _ _? <be> <made>"))
    # A title may run in before the first thing that was done.
    opening = Span(line.start, wording.sentences.within(*line)[:2][-1].end)
    is_told = wording.has("narrative", *opening) and not wording.text[line.start].islower()
    is_told = is_told and (wording.has("narrative", *first) or not wording.has("data_opening", *first))
    return is_told and (is_measured or _is_first_step(wording, line.start) or tells_result(wording, line))


def _heads_something(wording: Wording, following: Sequence[Span]) -> bool:
    """Not so where a page's footer interrupts the data or a sentence."""
    for line in following:
        if opens_heading(wording, line.start) or is_bare_name(wording, line):
            return True
        if not is_heading_line(wording, line):
            first = wording.sentence_at(line.start)
            is_figures = wording.has("data_opening", *line) and not wording.has("narrative", *first)
            return not is_figures and not wording.text[line.start].islower()
    return bool(following)


def _bounded(wording: Wording, entry: Span) -> Iterator[Span]:
    text, (start, end) = wording.text, entry
    while end - start > LONGEST_ENTRY:
        cut = _best_cut(wording, Span(start, start + LONGEST_ENTRY))
        yield Span(start, start + len(text[start:cut].rstrip()))
        start = cut
        while text[start].isspace():
            start += 1
    yield Span(start, end)


def _best_cut(wording: Wording, window: Span) -> int:
    """Where the next entry seems to begin; failing that, the last paragraph, sentence or word that fits."""
    has_result, start = False, window.start
    for sentence in wording.sentences.within(*window):
        start = sentence.start
        if has_result and (opens_heading(wording, start) or _is_first_step(wording, start)):
            return start
        has_result = has_result or tells_result(wording, sentence) or wording.has("data_opening", *sentence)
    middle = (window.start + window.end) // 2
    cuts = (wording.text.rfind("\n", middle, window.end), start, wording.text.rfind(" ", middle, window.end))
    return next((cut for cut in cuts if cut >= middle), window.end)
