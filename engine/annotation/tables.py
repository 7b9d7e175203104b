"""Tables of analogues, which give a compound a row. Cleaning has written their rows as "| a | b"."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Literal

from engine.annotation.sentences import lines
from engine.annotation.wording import Wording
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


def find_table_rows(wording: Wording) -> Iterator[TableRow]:
    """A table with columns of amounts lists one reaction's reagents, and is not one of these."""
    text = wording.text
    if "|" not in text:
        return
    for is_table, group in groupby(lines(text, Span(0, len(text))), key=lambda line: text[line.start] == "|"):
        header, *rows = group
        titles = _cells(wording, header) if is_table else []
        columns = [_column(wording, title) for title in titles]
        if "product" not in columns and "label" in columns[1:]:  # "Entry | Compound | Yield"
            columns[columns.index("label", 1)] = "product"
        if "product" in columns and not wording.has("amount_column", *header):
            for row in rows:
                if any(map(str.isalnum, row.of(text))):
                    yield TableRow(row, header, list(zip(columns, _cells(wording, row), titles, strict=False)))
