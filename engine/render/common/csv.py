"""CSV in which no cell can run as a spreadsheet formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from engine.document import Document, Failure

CHEMICAL_COLUMNS = ("id", "start", "end", "text", "name", "kind", "smiles", "source", "types", "predicted", "error")

_NUMBER = re.compile(r"[-+]?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?")
_NEGATIVE_AMOUNT = re.compile(r"-\d+(?:[.,]\d+)? ?[°%A-Za-z]{1,5}")
# Where the list separator is a semicolon or a tab, a spreadsheet starts a new cell after one.
_FORMULA_START = re.compile(r"^(?=\s*[-=+@＝＋－＠]|[\t\r])|(?<=[;\t\r\n])(?=\"?[=+@]|\"?-.)")


def to_csv(rows: Iterable[Iterable[object]]) -> str:
    """`None` is an empty cell. Encode a download as "utf-8-sig", or Excel garbles its Greek letters."""
    output = io.StringIO()
    csv.writer(output).writerows([_safe("" if cell is None else str(cell)) for cell in row] for row in rows)
    return output.getvalue()


def _safe(cell: str) -> str:
    if _NUMBER.fullmatch(cell):
        return cell
    if _NEGATIVE_AMOUNT.fullmatch(cell):
        return "−" + cell[1:]  # a true minus reads well and starts no formula
    return _FORMULA_START.sub("'", cell)


def chemical_rows(result: Document | Failure) -> Iterator[tuple[object, ...]]:
    """A row of `CHEMICAL_COLUMNS` for each chemical. A failure, or a document with none, still has one row."""
    if isinstance(result, Failure) or not result.chemicals:
        yield result.id, *[None] * (len(CHEMICAL_COLUMNS) - 2), result.error if isinstance(result, Failure) else None
        return
    for chemical in result.chemicals:
        identity = chemical.text, chemical.name, chemical.kind, chemical.smiles, chemical.source
        yield result.id, *chemical.span, *identity, "; ".join(chemical.types), "; ".join(chemical.predicted), None
