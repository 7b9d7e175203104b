"""Tables that give each analogue or each reagent a row. Cleaning has written their rows as "| a | b"."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Literal

from engine.annotation.lexicon import lexicons
from engine.annotation.measures import Measure
from engine.annotation.sentences import lines
from engine.annotation.wording import Wording
from engine.chemistry import units
from engine.document import Quantities
from engine.spans import Placed, Span

Column = Literal["label", "product", "yield", "ion", "other"]


@dataclass(eq=False)
class TableRow(Placed):
    header: Span
    cells: list[tuple[Column, Span, Span]]  # each with its column's title

    def cell(self, column: Column) -> Span | None:
        return next((cell for kind, cell, _ in self.cells if kind == column), None)


def _cells(wording: Wording, row: Span) -> list[Span]:
    bars = [token.start for token in wording.tokens_in(row) if token.of(wording.text) == "|"]
    starts = ((wording.next_start(bar + 1), end) for bar, end in pairwise([*bars, row.end]))
    return [Span(min(start, end), min(start, end) + len(wording.text[start:end].rstrip())) for start, end in starts]


def _column(wording: Wording, title: Span) -> Column:
    if wording.has("ion", *title):
        return "ion"
    if wording.has("yield", *title):
        return "yield"
    if wording.fills(*title, "<product_column> <brackets>?"):
        return "product"
    return "label" if wording.fills(*title, "<label_column> <label_column>?") else "other"


def _tables(wording: Wording) -> Iterator[tuple[Span, list[Span]]]:
    """Each table's first row, and the others."""
    text = wording.text
    if "|" in text:
        for is_table, group in groupby(lines(text, Span(0, len(text))), key=lambda line: text[line.start] == "|"):
            header, *rows = group
            if is_table:
                yield header, [row for row in rows if any(map(str.isalnum, row.of(text)))]


def find_table_rows(wording: Wording) -> Iterator[TableRow]:
    """A table with columns of amounts lists one reaction's reagents, and is not one of these."""
    for header, rows in _tables(wording):
        titles = _cells(wording, header)
        columns = [_column(wording, title) for title in titles]
        if "product" not in columns and "label" in columns[1:]:  # "Entry | Compound | Yield"
            columns[columns.index("label", 1)] = "product"
        if "product" in columns and not wording.has("amount_column", *header):
            for row in rows:
                yield TableRow(row, header, list(zip(columns, _cells(wording, row), titles, strict=False)))


def _unit_of(wording: Wording, title: Span) -> tuple[str, float] | None:
    """The field and scale that a title such as "Mass (mg)" or "equiv." gives its column."""
    if wording.has("density_word", *title) or wording.fills(*title, "d <brackets>?"):
        return "density", 1.0
    if wording.has("molar_mass", *title) or any(character.isdigit() for character in title.of(wording.text)):
        return None
    for first in range(bisect_left(wording.starts, title.start), bisect_left(wording.starts, title.end)):
        found = lexicons().units.phrases_at(wording.tokens, wording.words, first)
        if found and (field := found[-1][0][0]) in Quantities.__struct_fields__:
            return field, units.scale(found[-1][0][1], field)
    return None


def tabled_amounts(wording: Wording) -> Iterator[Measure]:
    """The bare numbers of a table of reagents."""
    for header, rows in _tables(wording):
        if wording.has("amount_column", *header):
            by_column = [_unit_of(wording, title) for title in _cells(wording, header)]
            for row in rows:
                for unit, cell in zip(by_column, _cells(wording, row), strict=False):
                    if unit and cell.start < cell.end and wording.fills(*cell, "<number>"):
                        yield Measure(cell, unit[0], cell.of(wording.text), unit[1])
