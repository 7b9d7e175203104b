"""Carries a finished document from the cleaned text back to the user's own."""

from collections.abc import Callable
from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from engine.document import Document
from engine.spans import Span
from engine.text.offsets import CleanText


def in_original(document: Document, cleaned: CleanText, original: str) -> Document:
    carry = cache(cleaned.to_original)
    chemicals = []
    for chemical in document.chemicals:
        start, end = carry(chemical.span)
        origin = chemical.origin and carry(chemical.origin)
        chemicals.append(replace(chemical, start=start, end=end, text=original[start:end], origin=origin))
    rest = document if cleaned.unchanged else _carried(replace(document, chemicals=()), carry)
    return replace(rest, text=original, chemicals=tuple(chemicals))


def _carried(record: Any, carry: Callable[[Span], Span]) -> Any:
    if isinstance(record, Span):
        return carry(record)
    if isinstance(record, tuple):
        return tuple(_carried(item, carry) for item in record)
    if isinstance(record, Struct):
        fields = ((name, getattr(record, name)) for name in record.__struct_fields__)
        return replace(
            record, **{name: _carried(value, carry) for name, value in fields if isinstance(value, tuple | Struct)}
        )
    return record
