"""A document, procedure by procedure."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from engine.document import Document
from engine.spans import Span


def by_procedure(document: Document) -> Iterator[tuple[Document, Span]]:
    """Each procedure with only its own records, so that a long document takes linear time."""
    procedures = document.procedures or (Span(0, len(document.text)),)
    records: list[dict[str, list[Any]]] = [{} for _ in procedures]
    fields = ("chemicals", "relations", "sections", "reactions")
    for field in fields:
        for record in getattr(document, field):
            span = document.mentions[record.anaphor].spans[0] if field == "relations" else record.span
            index = bisect_right(procedures, span.start, key=lambda procedure: procedure.start)
            records[max(0, index - 1)].setdefault(field, []).append(record)
    for procedure, own in zip(procedures, records, strict=True):
        yield replace(document, **{field: tuple(own.get(field, ())) for field in fields}), procedure
