"""The text of a PDF, and which of its pages could not be read."""

import re
import threading
import zlib
from contextlib import closing, suppress
from typing import Any, NamedTuple

from more_itertools import consecutive_groups, sliced

from engine import limits
from engine.document import Request
from engine.errors import ChemLensError
from engine.files.pdf.flow import running_text
from engine.files.pdf.lines import Page, read_lines
from engine.files.pdf.runs import Run, is_pictured, read_runs
from engine.files.pdf.symbols import mend_symbols
from engine.parallel.sharing import shared
from engine.requests import check_length

_STREAM = re.compile(rb"\bobj\s*<<((?:(?!obj).){0,2000}?)>>\s*stream\r?\n", re.DOTALL)
_FEWEST_CHARACTERS = 120  # a scan may carry a stamp or a page number
_FEWEST_AT_ONCE, _MOST_PARTS = 4, 40
_pdfium = threading.Lock()  # it is not thread-safe, and the app serves each visitor in a thread


def read_pdf(data: bytes, name: str) -> Request:
    # PDFium would give the pages that it can salvage, and say nothing of the rest.
    if b"%%EOF" not in data[-4096:]:
        raise ChemLensError(f"{name} is cut off or is not a PDF; download or export it again.")
    _check_unpacked_size(data, name)
    pages, damaged, scanned = _read_all(data, name)
    mend_symbols([runs for runs, _ in pages])
    text = running_text([Page(read_lines(runs), height) for runs, height in pages])
    if not text and damaged:
        raise ChemLensError(f"{name} is a damaged PDF; download or export it again.")
    if not text:
        raise ChemLensError(f"{name} has no text, so it may be a scan; run OCR on it first, or paste its text.")
    warnings = (
        damaged and f"{_pages(damaged)} of the PDF could not be read; the others were.",
        scanned and f"{_pages(scanned)} of the PDF: a picture with no text, perhaps a scan, was not read.",
    )
    return Request(text, name, warnings=tuple(warning for warning in warnings if warning))


def _too_large(name: str) -> ChemLensError:
    return ChemLensError(f"{name} has too many pages or unpacks to too much; save only the pages that you need.")


def _check_unpacked_size(data: bytes, name: str) -> None:
    """PDFium unpacks without a bound. The stream of a page's own instructions is the one that states no type."""
    instructions, others = limits.MAX_PDF_DRAWING_BYTES, limits.MAX_PDF_OTHER_BYTES
    for stream in _STREAM.finditer(data):
        if b"/Image" in stream[1]:
            continue
        packed = data[stream.end() : data.find(b"endstream", stream.end())]
        size = len(packed)
        with suppress(zlib.error):
            size = len(zlib.decompressobj().decompress(packed, others + 1))
        others -= size
        instructions -= 0 if any(key in stream[1] for key in (b"ype", b"/Length1", b"/N ")) else size
        if min(instructions, others) < 0:
            raise _too_large(name)


def _opened(data: bytes, name: str) -> Any:
    import pypdfium2

    try:
        return pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise ChemLensError(f"{name} is encrypted; save a copy without the password, or paste its text.") from error
        raise ChemLensError(f"{name} is a damaged PDF; download or export it again.") from error


class _Pages(NamedTuple):
    read: list[tuple[list[Run], float]]  # each page's runs and height
    damaged: list[int]  # page numbers
    scanned: list[int]


def _read_all(data: bytes, name: str) -> _Pages:
    with _pdfium, closing(_opened(data, name)) as document:
        if (count := len(document)) > limits.MAX_PDF_PAGES:
            raise _too_large(name)
    # Each part opens the file and loads its fonts again.
    size = max(_FEWEST_AT_ONCE, count // _MOST_PARTS)
    found, length = _Pages([], [], []), 0
    for part in shared(_read_pages, sliced(range(count), size), context=(data, name)):
        length += sum(len(run.text) for runs, _ in part.read for run in runs)
        check_length(length, name)
        found = _Pages(found.read + part.read, found.damaged + part.damaged, found.scanned + part.scanned)
    return found


def _read_pages(file: tuple[bytes, str], indices: range) -> _Pages:
    from pypdfium2 import PdfiumError

    found = _Pages([], [], [])
    with _pdfium, closing(_opened(*file)) as document:
        for index in indices:
            try:
                with closing(document[index]) as page, closing(page.get_textpage()) as text:
                    check_length(text.count_chars(), file[1])
                    runs = read_runs(page, text)
                    found.read.append((runs, page.get_height()))
                    if sum(len(run.text) for run in runs) < _FEWEST_CHARACTERS and is_pictured(page):
                        found.scanned.append(index + 1)
            except PdfiumError:
                found.damaged.append(index + 1)
    return found


def _pages(numbers: list[int]) -> str:
    groups = map(list, consecutive_groups(numbers))
    listed = ", ".join(f"{group[0]}–{group[-1]}" if len(group) > 1 else str(group[0]) for group in groups)
    return f"Page{'s' * (len(numbers) > 1)} {listed}"
