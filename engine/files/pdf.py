"""The text of a PDF, without its page numbers and running heads."""

import io
import logging
import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from engine import limits
from engine.annotation.layout import opens_heading, read_layout
from engine.errors import ChemLensError
from engine.requests import check_length
from engine.text.cleaning import raised

_PAGE_NUMBER = re.compile(r"(?:Page )?-? ?(?:SI?[ -]?)?\d{1,4}(?: (?:of|/) S?\d{1,4})? ?-?")

# pypdf reports each flaw that it repairs.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)


def text_of(data: bytes, name: str) -> str:
    from pypdf.errors import FileNotDecryptedError, LimitReachedError

    # pypdf would give the pages that it can salvage, and say nothing of the rest.
    if b"%%EOF" not in data[-4096:]:
        raise ChemLensError(f"{name} is cut off or is not a PDF; download or export it again.")
    try:
        pages = list(_pages(data, name))
    except FileNotDecryptedError as error:
        raise ChemLensError(f"{name} is encrypted; save a copy without the password, or paste its text.") from error
    except LimitReachedError as error:
        raise _too_large(name) from error
    except ChemLensError:
        raise
    except Exception as error:  # pypdf lets errors of every kind out of a damaged file
        raise ChemLensError(f"{name} is a damaged PDF; download or export it again.") from error
    text = "\n".join(_without_margins(pages))
    if not text:
        raise ChemLensError(f"{name} has no text, so it may be a scan; run OCR on it first, or paste its text.")
    return text


def _too_large(name: str) -> ChemLensError:
    return ChemLensError(f"{name} has too many pages or unpacks to too much; save only the pages that you need.")


def _pages(data: bytes, name: str) -> Iterator[list[str]]:
    from pypdf import PdfReader

    pages = PdfReader(io.BytesIO(data)).pages
    if len(pages) > limits.MAX_PDF_PAGES:
        raise _too_large(name)
    unpacked = length = 0
    for page in pages:  # unpacking is quick and parsing is slow, so the whole file is measured first
        unpacked += 0 if (contents := page.get_contents()) is None else len(contents.get_data())
        if unpacked > limits.MAX_PDF_DRAWING_BYTES:
            raise _too_large(name)
    for page in pages:
        text = _page_text(page).encode(errors="replace").decode()
        check_length(length := length + len(text), name)
        yield [line.strip() for line in text.strip().split("\n") if text.strip()]


def _page_text(page: Any) -> str:
    """Marks superscripts, which are otherwise digits stuck to a name: smaller type, just above the line."""
    pieces: list[str] = []
    line_size = line_height = 0.0

    def visit(text: str, frame: Sequence[float], matrix: Sequence[float], font: object, size: float) -> None:
        nonlocal line_size, line_height
        size *= math.hypot(*matrix[2:4]) * math.hypot(*frame[2:4])
        height = matrix[4] * frame[1] + matrix[5] * frame[3] + frame[5]
        rise = height - line_height
        if text.strip() and not (size < 0.9 * line_size and abs(rise) < 0.7 * line_size):
            line_size, line_height = size, height
        elif text.strip() and rise > 0.15 * line_size:
            text = raised(text)
        elif text.strip() and pieces:  # pypdf may take the step down to a subscript for a space
            pieces[-1], text = pieces[-1].rstrip(" "), text.lstrip(" ")
        if text:
            pieces.append(text)

    page.extract_text(visitor_text=visit)
    return "".join(pieces)


def _without_margins(pages: Sequence[list[str]]) -> Iterator[str]:
    def shape(line: str) -> str:
        return re.sub(r"^S?\d+ | S?\d+$", "", line)

    edges = Counter(edge for lines in pages for edge in {shape(line) for line in lines[:2] + lines[-2:]})
    for lines in pages:
        for index, line in enumerate(lines):
            recurs = edges[shape(line)] >= max(3, 0.8 * len(pages)) and not _is_content(line)
            if 2 <= index < len(lines) - 2 or not (recurs or _PAGE_NUMBER.fullmatch(line)):
                yield line


def _is_content(line: str) -> bool:
    wording = read_layout(line)
    is_told = any(wording[kind].items for kind in ("narrative", "amount", "data_opening", "give"))
    return line.endswith(".") or is_told or opens_heading(wording, 0)
