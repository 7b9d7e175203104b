"""Word and Excel files."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from typing import Any

from engine import limits
from engine.errors import ChemLensError
from engine.files.tables import Row
from engine.requests import check_length
from engine.text.cleaning import SYMBOL_FONT, raised

_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # the container of encrypted and pre-2007 files

# openpyxl warns of styles and extensions that it drops, none of which hold text.
warnings.filterwarnings("ignore", module="openpyxl")


@contextmanager
def _opening(name: str, program: str) -> Iterator[None]:
    try:
        yield
    except ChemLensError:
        raise
    except Exception as error:  # a damaged file fails in the zip, the XML or the library, each in its own ways
        raise ChemLensError(f"{name} is damaged or is not from {program}; save it again from {program}.") from error


def _package(name: str, data: bytes) -> io.BytesIO:
    if data.startswith(_COMPOUND_FILE):
        raise ChemLensError(f"{name} has a password or is in an old format; save it as .docx or .xlsx without one.")
    # zipfile never unpacks more than a member declares.
    if sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist()) > limits.MAX_UNPACKED_BYTES:
        megabytes = limits.MAX_UNPACKED_BYTES // 10**6
        raise ChemLensError(f"{name} unpacks to more than the limit of {megabytes} MB; split it into parts.")
    return io.BytesIO(data)


def text_of(data: bytes, name: str) -> str:
    """A Word file's paragraphs in reading order, those in tables too, with tracked changes accepted."""
    import docx

    paragraphs, length = [], 0
    with _opening(name, "Word"):
        for paragraph in docx.Document(_package(name, data)).element.body.iter(f"{_WORD}p"):
            runs = paragraph.xpath("w:r | *[not(self::w:del or self::w:moveFrom)]/w:r | w:sdt/w:sdtContent/w:r")
            stretches = ((up, "".join(map(_run_text, group))) for up, group in groupby(runs, _is_raised))
            if (text := "".join(raised(text) if up else text for up, text in stretches)).strip():
                paragraphs.append(text)
                check_length(length := length + len(text), name)
    return "\n\n".join(paragraphs)


def _is_raised(run: Any) -> bool:
    return run.rPr is not None and bool(run.rPr.superscript)


def _run_text(run: Any) -> str:
    symbols = [chr(int(symbol.get(f"{_WORD}char"), 16) & 0xFF) for symbol in run.iterfind(f"{_WORD}sym")]
    if symbols or (run.rPr is not None and run.rPr.rFonts_ascii == "Symbol"):
        return "".join(SYMBOL_FONT.get(character, character) for character in (*symbols, *run.text))
    return str(run.text)


def sheets(name: str, data: bytes) -> Iterator[tuple[str, Iterator[Row]]]:
    """Each visible sheet's title and rows. A formula gives the value that Excel saved for it."""
    import openpyxl

    with _opening(name, "Excel"):
        book = openpyxl.load_workbook(_package(name, data), read_only=True, data_only=True)
    return ((sheet.title, _rows(name, sheet)) for sheet in book.worksheets if sheet.sheet_state == "visible")


def _rows(name: str, sheet: Any) -> Iterator[Row]:
    from openpyxl.utils.escape import unescape

    with _opening(name, "Excel"):
        sheet.reset_dimensions()  # some programs record them wrongly
        for number, cells in enumerate(sheet.iter_rows(values_only=True), 1):
            yield number, ["" if cell is None else unescape(str(cell)) for cell in cells]
