"""Drops the running headers and footers that come with text copied from a PDF, and would cut its entries in two."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise

from engine.annotation.sentences import lines
from engine.spans import Span
from engine.text.offsets import Edit

_IMPRINT = re.compile(
    r"\b(?:19|20)\d\d\b[,;)]|https?://|www\.|\b[Pp]age \d|\d of \d+$|\bet al\b|"
    r"\bJournal\b|\bVol\b|\b[A-Z]{3,} (?:and|ET AL)\b"
)
_PAGE_NUMBER = re.compile(r"\|? ?S?\d{1,5} ?\|?")
_DIGITS = re.compile(r"\d+")
_LONGEST_LINE = 130
_SHORTEST_PAGE = 1_200
_FEWEST_PAGES = 3


def drop_furniture(text: str) -> Iterator[Edit]:
    """A block of lines that recur a page apart, one of which names a publication or a page."""
    if len(text) < _SHORTEST_PAGE * (_FEWEST_PAGES - 1):
        return
    places = lines(text, Span(0, len(text)))
    alike = defaultdict(list)
    for place in places:
        if place.end - place.start <= _LONGEST_LINE:
            alike[_DIGITS.sub("0", place.of(text))].append(place)
    recurring = {
        place
        for group in alike.values()
        if sum(b.start - a.end >= _SHORTEST_PAGE for a, b in pairwise(group)) >= max(_FEWEST_PAGES - 1, len(group) / 2)
        for place in group
    }
    for is_block, group in groupby(places, key=lambda p: p in recurring or bool(_PAGE_NUMBER.fullmatch(text, *p))):
        block = list(group) if is_block else []
        imprints = [place for place in block if place in recurring and _IMPRINT.search(place.of(text))]
        # A heading that recurs, such as "Example 4", may happen to open a page.
        kept = {place for place in block if place not in imprints and _is_numbered(place.of(text))}
        for start, end in block if imprints else ():
            if (start, end) not in kept:
                yield start, end + text.startswith("\n", end), ""


def _is_numbered(line: str) -> bool:
    return any(map(str.isdigit, line)) and not _PAGE_NUMBER.fullmatch(line)
