"""Writes the rows of a table that tabs lay out as Markdown does, so that no later stage joins its cells or rows."""

import re
from collections.abc import Iterator

from engine.text.offsets import Edit

_ROW = r"[^\t\r\n]{0,400}+(?:\t[^\t\r\n]{0,400}+){1,60}+"
_TABLE = re.compile(rf"(?<![^\r\n]){_ROW}(?:(?:\r\n|[\r\n]){_ROW})+(?![^\r\n])")
_LINE = re.compile(r"[^\r\n]+")
_FEWEST_CELLS = 3  # one tab also parts a paragraph's number from its text


def mark_cells(text: str) -> Iterator[Edit]:
    if "\t" not in text:
        return
    for table in _TABLE.finditer(text):
        rows = list(_LINE.finditer(text, *table.span()))
        if sum(len(row[0].strip().split("\t")) >= _FEWEST_CELLS for row in rows) < 2:
            continue
        for row in rows:
            start, end = row.span()
            for at in range(start, end):
                if at == start or text[at] == "\t":
                    yield at, at + 1, "| " * (at == start) + text[at].replace("\t", " | ")
