"""The titles of general procedures, and the series of labels that they cover."""

import re
from collections.abc import Sequence
from string import ascii_letters

from engine.annotation.headings import Heading
from engine.annotation.layout import is_heading_line
from engine.annotation.substances import is_vague
from engine.annotation.wording import Wording
from engine.spans import Span

# "5a-c", "5(a-c)", "5a-5c", "5a, b", "2-3", "13 and 14"
_SERIES = re.compile(
    r"(?<![\w.,'\[-])(?P<first>\d{1,3}) ?\(?(?P<letter>[A-Za-z])?(?:(?P<to>-| to )|, ?| and )"
    r"(?P<last>\d{1,3})?(?P<last_letter>[A-Za-z])?(?<![-, ])(?![\w\]'-]|[.,]\d)"
)
_LONGEST_SERIES = 60


def series_in(text: str, span: Span) -> set[str]:
    """A bare number stands for each label with that number, so "7" covers 7a."""
    labels: set[str] = set()
    for match in _SERIES.finditer(text, *span):
        first, last = int(match["first"]), int(match["last"] or match["first"])
        if match["letter"] and match["last_letter"] and first == last:
            letters = match["letter"], match["last_letter"]
            between = [letter for letter in ascii_letters if letters[0] < letter < letters[1] and match["to"]]
            labels |= {f"{first}{letter}" for letter in (*letters, *between)}
        elif 0 < last - first < _LONGEST_SERIES:
            labels |= set(map(str, range(first, last + 1) if match["to"] else (first, last)))
    return labels


def template_title(wording: Wording, entry: Span, headings: Sequence[Heading]) -> Span | None:
    """From the entry's start to the end of the title."""
    if wording.text[entry.start] == "|":
        return None
    for sentence in wording.sentences.within(*entry)[:4]:
        verb = wording["narrative"].first_from(sentence.start)
        title = Span(sentence.start, min(sentence.end, verb.start if verb else sentence.end))
        colon = wording.text.find(":", *title)
        title = Span(title.start, colon) if colon >= 0 and not is_heading_line(wording, sentence) else title
        named = [heading.title for heading in headings if heading.title and not is_vague(heading.title.chemical)]
        if any(found.chemical.smiles and found.start < title.start for found in named):
            return None
        opening = wording.after(title.start, "<marker>|.|:|(|<number>*") or Span(title.start, title.start)
        words = wording["template_title"].first_from(title.start)
        words = None if words and wording.before(words.start, "following|to|using|by|per|via|in the?") else words
        is_opening = words and words.start <= wording.next_start(opening.end)
        is_general = words and words.start < title.end and (is_opening or is_heading_line(wording, title))
        is_method = any(
            (heading.key or "").startswith("procedure ") and title.holds(heading.span) for heading in headings
        )
        is_series = (wording.has("marker", *title) or is_heading_line(wording, title)) and series_in(
            wording.text, title
        )
        is_one_compound = any(title.overlaps(found.span) and (found.chemical.smiles or found.labels) for found in named)
        if is_general or ((is_method or is_series) and not is_one_compound):
            return Span(entry.start, title.end)
        if title.end < sentence.end:
            break
    return None
