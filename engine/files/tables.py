"""Tables with a text column, as people save them: any separator, a title above the header, empty rows."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from engine import limits
from engine.document import Failure, Request
from engine.errors import ChemLensError
from engine.requests import checked

Row = tuple[int, list[str] | None]  # its number, and its cells unless it cannot be parsed

_SAMPLE_ROWS = 50
_TEXT_NAME = re.compile(
    r"(?:(?:experimental|reaction|synthesis|raw|full) ?)?"
    r"(?:(?:procedure|paragraph|experimental)s? ?(?:text|details)?|text)"
)
_ID_NAME = re.compile(r"(?:(?:doc|document|example|experiment|procedure|reaction) ?)?id|identifier")

csv.field_size_limit(limits.MAX_FILE_BYTES)


class AmbiguousColumn(ChemLensError):
    """The user must name the text column, which is one of `columns`."""

    def __init__(self, fault: str, columns: Sequence[str]) -> None:
        self.columns = [column.strip() for column in columns if column.strip()]
        listed = ", ".join(repr(column[:40]) for column in self.columns[:20])
        super().__init__(f"{fault}; name the one that holds the text with --column ({listed}).")


class _NoTextColumn(AmbiguousColumn):
    pass


def read_csv(name: str, text: str, column: str | None) -> Iterator[Request | Failure]:
    def fit(separator: str) -> tuple[bool, int, int]:
        sample = [cells for _, cells in islice(_filled(_csv_rows(text, separator)), _SAMPLE_ROWS)]
        at = _header_index(sample, column)
        header = sample[at] or [] if sample else []
        fitting = sum(len(cells or ()) == len(header) for cells in sample[at:])
        is_named = bool(_named(header, column))
        return is_named, fitting if len(header) > 1 or is_named else 0, len(header)

    return _requests(name, _csv_rows(text, max(",;\t|", key=fit)), column)


def read_sheets(
    name: str, sheets: Iterable[tuple[str, Iterable[Row]]], column: str | None
) -> Iterator[Request | Failure]:
    """Sheets with no text column are passed over, unless no sheet has one."""
    doubts, has_rows = [], False
    for title, rows in sheets:
        try:
            for request in _requests(f"{name}[{title}]", rows, column):
                has_rows = True
                yield request
        except _NoTextColumn as doubt:
            doubts.append(doubt)
    if doubts and not has_rows:
        raise max(doubts, key=lambda doubt: len(doubt.columns))


def _csv_rows(text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    while True:
        number += 1
        try:
            yield number, next(reader)
        except csv.Error:
            yield number, None
        except StopIteration:
            return


def _filled(rows: Iterable[Row]) -> Iterator[Row]:
    return (row for row in rows if row[1] is None or any(cell.strip() for cell in row[1]))


def _key(name: str) -> str:
    return " ".join(name.replace("_", " ").casefold().split())


def _named(header: Sequence[str], column: str | None) -> list[int]:
    keys = enumerate(map(_key, header))
    return [index for index, key in keys if (key == _key(column) if column else _TEXT_NAME.fullmatch(key))]


def _is_prose(cell: str) -> bool:
    return len(cell.split(maxsplit=8)) > 7


def _overflows(cells: Sequence[str], header: Sequence[str]) -> bool:
    return any(cell.strip() for cell in cells[len(header) :])


def _header_index(sample: Sequence[list[str] | None], column: str | None) -> int:
    """The first of the widest rows of labels; a title above it is narrower."""

    def likeness(index: int) -> tuple[bool, bool, int]:
        cells = sample[index] or []
        width = sum(bool(cell.strip()) for cell in cells)
        return bool(_named(cells, column)), bool(cells) and not any(map(_is_prose, cells)), width

    return max(range(min(len(sample), 12)), key=likeness, default=0)


def _text_column(name: str, header: list[str], body: list[list[str]], column: str | None) -> int:
    named = _named(header, column)
    if column and not named:
        raise _NoTextColumn(f"{name} has no column {column!r}", header)
    prose = [
        index
        for index in named or range(len(header))
        if any(_is_prose("".join(row[index : index + 1])) for row in body)
    ]
    for choices in (named, prose):
        if len(choices) == 1:
            return choices[0]
    if prose:
        raise AmbiguousColumn(f"{name} has several columns that could be the text", header)
    raise _NoTextColumn(f"{name} has no column that looks like a procedure", header)


def _requests(name: str, rows: Iterable[Row], column: str | None) -> Iterator[Request | Failure]:
    rest = _filled(rows)
    sample = list(islice(rest, _SAMPLE_ROWS))
    if not sample:
        return
    at = _header_index([cells for _, cells in sample], column)
    header, body = sample[at][1] or [], sample[at + 1 :]
    if any(map(_is_prose, header)) and not _named(header, column):  # the table has no header
        header, body = [f"column {number}" for number in range(1, len(header) + 1)], sample
    text_at = _text_column(name, header, [cells for _, cells in body if cells], column)
    id_at = next((index for index, label in enumerate(header) if _ID_NAME.fullmatch(_key(label))), len(header))
    for number, cells in chain(body, rest):
        if cells == header:
            continue
        id = "".join((cells or [])[: len(header)][id_at : id_at + 1]).strip() or f"{name}:{number}"
        place = f"Row {number} of {name}"
        try:
            if cells is None or _overflows(cells, header):
                fault = "a stray quotation mark" if cells is None else "more cells than its header"
                raise ChemLensError(
                    f"{place} has {fault}; save the table again from a spreadsheet, which quotes cells."
                )
            yield checked(Request("".join(cells[text_at : text_at + 1]), id), place)
        except ChemLensError as error:
            yield Failure(id, str(error))
