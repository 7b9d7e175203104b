"""Files to requests. The app and the command line both read through here."""

import io
import re
import sys
from collections.abc import Iterator
from pathlib import Path, PurePath

from engine import limits
from engine.document import Failure, Request
from engine.errors import ChemLensError
from engine.files import json_lines, markup, office, tables
from engine.files.decoding import decode
from engine.files.pdf.document import read_pdf
from engine.files.word.document import read_word
from engine.requests import checked

EXTENSIONS = (".txt", ".md", ".pdf", ".docx", ".html", ".xml", ".jsonl", ".csv", ".tsv", ".xlsx")
STANDARD_INPUT = Path("-")
_ALIASES = {".ndjson": ".jsonl", ".jsonlines": ".jsonl", ".xlsm": ".xlsx", ".markdown": ".md"}
_ALIASES |= {".htm": ".html", ".xhtml": ".html", ".nxml": ".xml"}
_READERS = {".pdf": read_pdf, ".docx": read_word}
_JSON_ROW = re.compile(rb'(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\0]*(?:\[[\s\0]*)?\{[\s\0]*"')


def read_documents(name: str, data: bytes, *, column: str | None = None) -> Iterator[Request | Failure]:
    """The documents in an uploaded file. A bad row is a `Failure`; a bad file raises `ChemLensError`."""
    _check_size(name, len(data))
    return _read(name, io.BufferedReader(io.BytesIO(data)), column)


def read_path(path: Path, *, column: str | None = None) -> Iterator[Request | Failure]:
    """As `read_documents`. JSON Lines are streamed, so a file of them may be of any size."""
    name = display_name(path)
    try:
        with open(sys.stdin.fileno() if path == STANDARD_INPUT else path, "rb", closefd=path != STANDARD_INPUT) as file:
            yield from _read(name, file, column)
    except OSError as error:
        raise _unreadable(path, error) from error


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return _whole(display_name(path), file)
    except OSError as error:
        raise _unreadable(path, error) from error


def display_name(path: Path) -> str:
    return "Standard input" if path == STANDARD_INPUT else str(path).encode(errors="replace").decode()


def _unreadable(path: Path, error: OSError) -> ChemLensError:
    return ChemLensError(
        f"{display_name(path)} cannot be read ({error.strerror}); give the path of a file that you can open."
    )


def _check_size(name: str, size: int) -> None:
    if size > limits.MAX_FILE_BYTES:
        raise ChemLensError(f"{name} is over the limit of {limits.MAX_FILE_BYTES // 10**6} MB; split it into parts.")


def _whole(name: str, file: io.BufferedReader) -> bytes:
    data = file.read(limits.MAX_FILE_BYTES + 1)
    _check_size(name, len(data))
    return data


def _format(name: str, head: bytes) -> str:
    """By its extension; with none that is known, as on standard input, by how it starts."""
    suffix = PurePath(name).suffix.lower()
    if (known := _ALIASES.get(suffix, suffix)) in EXTENSIONS:
        return known
    if suffix in (".doc", ".xls", ".rtf", ".odt", ".ods"):
        raise ChemLensError(f"{name} is in a format that ChemLens does not read; save it as .docx, .xlsx or text.")
    return ".pdf" if head.startswith(b"%PDF-") else ".jsonl" if _JSON_ROW.match(head) or suffix == ".json" else ".txt"


def _read(name: str, file: io.BufferedReader, column: str | None) -> Iterator[Request | Failure]:
    head = file.peek()
    if not head:
        raise ChemLensError(f"{name} is empty; give a file that holds a procedure.")
    match _format(name, head):
        case ".jsonl" if json_lines.is_array(head):
            rows = json_lines.read_array(name, decode(_whole(name, file), name), column)
        case ".jsonl":
            rows = json_lines.read_rows(name, file, column)
        case ".csv" | ".tsv":
            rows = tables.read_csv(name, decode(_whole(name, file), name), column)
        case ".xlsx":
            rows = tables.read_sheets(name, office.sheets(name, _whole(name, file)), column)
        case ".pdf" | ".docx" as suffix:
            rows = iter([checked(_READERS[suffix](_whole(name, file), name), name)])
        case other:
            extract = markup.text_of if other in (".html", ".xml") else decode
            rows = iter([checked(Request(extract(_whole(name, file), name), name), name)])
    if (first := next(rows, None)) is None:
        raise ChemLensError(f"{name} has no rows of text; give a file that holds a procedure.")
    yield first
    yield from rows
