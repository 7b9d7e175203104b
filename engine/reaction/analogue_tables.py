"""The reaction in one row of a table of analogues."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.annotation.annotate import Entry
from engine.annotation.citations import find_citation
from engine.annotation.tables import TableRow
from engine.document import Quantities, Quantity
from engine.reaction.amounts import complete
from engine.reaction.readings import Reading
from engine.reaction.roles import assign_roles
from engine.reaction.rows import input_row, row_of
from engine.spans import Span

_LONGEST_LEAD = 500  # of the text above a table that says how its compounds were made


def _yield(entry: Entry, cell: Span | None) -> Quantities:
    """A cell may leave its unit to the column's title."""
    if cell is None:
        return Quantities()
    if (written := cell.of(entry.wording.text)).isdecimal() and int(written[:4]) <= 100:
        return Quantities(percent=Quantity(float(written), cell, 0.5))
    amounts = {a.field: a.quantity(commas_are_decimal=None) for a in entry.wording["amount"].within(*cell)}
    return Quantities(**amounts)


def read_table_row(entry: Entry, row: TableRow) -> Iterator[Reading]:
    wording, named, label = entry.wording, row.cell("product"), row.cell("label")
    made = [found for found in entry.within(named) if not found.is_aside] if named else []
    if len(made) != 1:
        return
    product = row_of(wording, made[0].chemical, made, "product", _yield(entry, row.cell("yield")))
    if label and label.start < label.end:
        product = replace(product, labels=tuple(dict.fromkeys((*product.labels, label.of(wording.text)))))
    cells = [cell for column, cell, title in row.cells if column == "other" and not wording.has("technique", *title)]
    put_in = [found for cell in cells for found in entry.within(cell)]
    put_in = [found for found in put_in if found.chemical.kind != "class"]
    rows = [
        input_row(wording, found, role)
        for found, role in zip(put_in, assign_roles(wording, put_in, product.smiles), strict=True)
    ]
    # The nearest sentence comes first, since those before it may belong to the last entry.
    lead = wording.sentences.within(row.header.start - _LONGEST_LEAD, row.header.start)[:-3:-1]
    citation = next(filter(None, (find_citation(wording, sentence, ()) for sentence in lead)), None)
    is_characterised = row.cell("ion") or row.cell("yield") or wording.has("technique", *row.header)
    if citation or is_characterised:
        yield Reading(entry, row.span, [complete(r, is_diluted=False) for r in (*rows, product)], citation=citation)
