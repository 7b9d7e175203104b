"""Cuts a text into entries: each a procedure with its heading, work-up and data."""

from collections.abc import Iterator

from engine.annotation.layout import is_heading_line, opens_heading, tells_result
from engine.annotation.measures import EXTENSIVE
from engine.annotation.sentences import lines
from engine.annotation.wording import Wording
from engine.spans import Span

LONGEST_ENTRY = 6_000


def find_entries(wording: Wording) -> list[Span]:
    """Spans in order that cover all but blank text. None is longer than `LONGEST_ENTRY`."""
    entries: list[Span] = []
    has_body = has_result = False
    paragraphs = lines(wording.text, Span(0, len(wording.text)))
    for line in paragraphs:
        if not entries or (has_body and _opens_entry(wording, line, has_result, line is paragraphs[-1])):
            entries.append(line)
            has_body = has_result = False
        entries[-1] = Span(entries[-1].start, line.end)
        has_data = wording.has("data_opening", *line)
        has_body = has_body or has_data or wording.has("narrative", *line)
        has_result = has_result or has_data or tells_result(wording, line)
    return [piece for entry in entries for piece in _bounded(wording, entry)]


def _is_first_step(wording: Wording, start: int) -> bool:
    charge = "a|an _|<number>|-|,|.|(|)* <use>|<vessel>"
    return bool(wording.after(start, "<first_step>") or (wording.text[start] == "A" and wording.after(start, charge)))


def _opens_entry(wording: Wording, line: Span, after_result: bool, is_last: bool) -> bool:
    if opens_heading(wording, line.start):
        return True
    if not after_result or wording.after(line.start, "<data_opening>"):
        return False
    if wording.after(line.start, "<carries_on>"):
        return bool(wording.after(line.start, "the|this _ _? <be> <made>"))
    if is_heading_line(wording, line):
        return not is_last and any(len(word) > 3 and word.isalpha() for word in wording.between(*line))
    if wording.has("narrative", *line):
        is_measured = any(amount.field in EXTENSIVE for amount in wording["amount"].within(*line))
        return is_measured or _is_first_step(wording, line.start) or tells_result(wording, line)
    # A compound that is only named and characterised.
    name_end = min(end for mark in (". ", ": ", "\n") if (end := f"{line.of(wording.text)}\n".find(mark)) >= 0)
    name = Span(line.start, line.start + name_end)
    return wording.has("data_opening", *line) and is_heading_line(wording, name) and "-" in name.of(wording.text)[:30]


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
