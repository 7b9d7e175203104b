"""What Word and Excel files share, and Excel's sheets."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from engine import limits
from engine.errors import ChemLensError
from engine.files.tables import Row

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # the container of encrypted and pre-2007 files

# openpyxl warns of styles and extensions that it drops, none of which hold text.
warnings.filterwarnings("ignore", module="openpyxl")


@contextmanager
def opening(name: str, program: str) -> Iterator[None]:
    try:
        yield
    except ChemLensError:
        raise
    except Exception as error:  # a damaged file fails in the zip, the XML or the library, each in its own ways
        raise ChemLensError(f"{name} is damaged or is not from {program}; save it again from {program}.") from error


def package(name: str, data: bytes) -> io.BytesIO:
    if data.startswith(_COMPOUND_FILE):
        raise ChemLensError(f"{name} has a password or is in an old format; save it as .docx or .xlsx without one.")
    # zipfile never unpacks more than a member declares.
    if sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist()) > limits.MAX_UNPACKED_BYTES:
        megabytes = limits.MAX_UNPACKED_BYTES // 10**6
        raise ChemLensError(f"{name} unpacks to more than the limit of {megabytes} MB; split it into parts.")
    return io.BytesIO(data)


def sheets(name: str, data: bytes) -> Iterator[tuple[str, Iterator[Row]]]:
    """Each visible sheet's title and rows. A formula gives the value that Excel saved for it."""
    import openpyxl

    with opening(name, "Excel"):
        book = openpyxl.load_workbook(package(name, data), read_only=True, data_only=True)
    return ((sheet.title, _rows(name, sheet)) for sheet in book.worksheets if sheet.sheet_state == "visible")


def _rows(name: str, sheet: Any) -> Iterator[Row]:
    from openpyxl.utils.escape import unescape

    with opening(name, "Excel"):
        sheet.reset_dimensions()  # some programs record them wrongly
        for number, cells in enumerate(sheet.iter_rows(values_only=True), 1):
            yield number, ["" if cell is None else unescape(str(cell)) for cell in cells]
