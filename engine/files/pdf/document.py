"""The text of a PDF, and which of its pages could not be read."""

import re
import threading
import zlib
from contextlib import closing, suppress
from typing import Any

from more_itertools import consecutive_groups

from engine import limits
from engine.document import Request
from engine.errors import ChemLensError
from engine.files.pdf.flow import running_text
from engine.files.pdf.lines import Page, read_lines
from engine.files.pdf.runs import Run, is_pictured, read_runs
from engine.files.pdf.symbols import mend_symbols
from engine.requests import check_length

_STREAM = re.compile(rb"\bobj\s*<<((?:(?!obj).){0,2000}?)>>\s*stream\r?\n", re.DOTALL)
_FEWEST_CHARACTERS = 120  # a scan may carry a stamp or a page number
_pdfium = threading.Lock()  # it is not thread-safe, and the app serves each visitor in a thread


def read_pdf(data: bytes, name: str) -> Request:
    # PDFium would give the pages that it can salvage, and say nothing of the rest.
    if b"%%EOF" not in data[-4096:]:
        raise ChemLensError(f"{name} is cut off or is not a PDF; download or export it again.")
    _check_unpacked_size(data, name)
    with _pdfium, closing(_opened(data, name)) as document:
        pages, damaged, scanned = _read_pages(document, name)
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


def _read_pages(document: Any, name: str) -> tuple[list[tuple[list[Run], float]], list[int], list[int]]:
    """Each page's runs and height, then the numbers of the damaged pages and of the scanned ones."""
    from pypdfium2 import PdfiumError

    if len(document) > limits.MAX_PDF_PAGES:
        raise _too_large(name)
    pages, damaged, scanned, length = [], [], [], 0
    for index in range(len(document)):
        try:
            with closing(document[index]) as page, closing(page.get_textpage()) as text:
                check_length(length + text.count_chars(), name)
                runs = read_runs(page, text)
                pages.append((runs, page.get_height()))
                characters = sum(len(run.text) for run in runs)
                length += characters
                if characters < _FEWEST_CHARACTERS and is_pictured(page):
                    scanned.append(index + 1)
        except PdfiumError:
            damaged.append(index + 1)
    return pages, damaged, scanned


def _pages(numbers: list[int]) -> str:
    groups = map(list, consecutive_groups(numbers))
    listed = ", ".join(f"{group[0]}–{group[-1]}" if len(group) > 1 else str(group[0]) for group in groups)
    return f"Page{'s' * (len(numbers) > 1)} {listed}"
