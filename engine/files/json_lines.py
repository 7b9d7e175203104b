"""Rows of JSON: JSON Lines, read a row at a time, or one array."""

import codecs
import io
from collections.abc import Iterator
from typing import Any

import msgspec

from engine import limits
from engine.document import Failure, Request
from engine.errors import ChemLensError
from engine.files.decoding import decode
from engine.requests import checked

_NOT_SENT = "The file asks for a look-up in PubChem, which a file cannot do; turn PubChem on to send its names."
_SHAPE = 'write each row on one line, as {"id": "a", "text": "..."}'


def read_rows(name: str, file: io.BufferedReader, column: str | None) -> Iterator[Request | Failure]:
    head = file.peek()
    is_wide = head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    if not is_wide:
        decode(head, name)  # a binary file is one fault, not a fault a row
    # Latin-1 keeps the bytes as they are, so that each row is decoded whole.
    lines = io.TextIOWrapper(file, "utf-16" if is_wide else "latin-1", errors="replace")
    for number, line in enumerate(iter(lambda: lines.readline(limits.MAX_ROW_BYTES), ""), 1):
        id, place = f"{name}:{number}", f"Line {number} of {name}"
        try:
            if len(line) == limits.MAX_ROW_BYTES:
                while line and not line.endswith("\n"):
                    line = lines.readline(limits.MAX_ROW_BYTES)
                raise ChemLensError(f"{place} is over the limit of {limits.MAX_ROW_BYTES // 10**6} MB; split it up.")
            if row := (line if is_wide else decode(line.encode("latin-1"), place)).strip():
                yield _row(row, id, column, place)
        except ChemLensError as error:
            yield Failure(id, str(error))


def is_array(head: bytes) -> bool:
    return head.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"[")


def read_array(name: str, text: str, column: str | None) -> Iterator[Request | Failure]:
    try:
        rows = msgspec.json.decode(text, type=list[msgspec.Raw])
    except (msgspec.DecodeError, RecursionError) as error:
        raise ChemLensError(f"{name} is not one JSON array ({error}); mend it there, or export it again.") from error
    for number, row in enumerate(rows, 1):
        yield _row(bytes(row).decode(), f"{name}:{number}", column, f"Row {number} of {name}")


def _row(row: str, id: str, column: str | None, place: str) -> Request | Failure:
    try:
        fields = _fields(row, place)
        id = id if fields.get("id") is None else str(fields["id"])
        return _request(fields, id, column or "text", place)
    except ChemLensError as error:
        return Failure(id, str(error))


def _fields(row: str, place: str) -> dict[str, Any]:
    try:
        return msgspec.json.decode(row, type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError) as error:
        raise ChemLensError(f"{place} is not a JSON object ({error}); {_SHAPE}.") from error


def _request(fields: dict[str, Any], id: str, column: str, place: str) -> Request:
    if column not in fields:
        raise ChemLensError(
            f'{place} has no "{column}" field; add one, or name the field that holds the text with --column.'
        )
    try:
        known = {key: fields[key] for key in ("spans", "corrections") if key in fields}
        request = checked(msgspec.convert(known | {"id": id, "text": fields[column]}, Request), place)
    except msgspec.ValidationError as error:
        raise ChemLensError(f"{place} has a field of the wrong kind ({error}); {_SHAPE}.") from error
    kept = tuple(edit for edit in request.corrections if not edit.would_send)
    if kept == request.corrections:
        return request
    return msgspec.structs.replace(request, corrections=kept, warnings=(_NOT_SENT,))
