"""Small PDFs, written operator by operator."""

import io

from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

FONTS = {"/F": "/Helvetica", "/B": "/Helvetica-Bold", "/P": "/Courier"}  # /P plays a publisher's symbol font


def _named(entries):
    return DictionaryObject({NameObject(key): value for key, value in entries.items()})


def pdf(*pages, password=None):
    writer = PdfWriter()
    fonts = {
        key: _named({"/Type": NameObject("/Font"), "/Subtype": NameObject("/Type1"), "/BaseFont": NameObject(font)})
        for key, font in FONTS.items()
    }
    for operators in pages:
        page = writer.add_blank_page(600, 800)
        page[NameObject("/Resources")] = _named({"/Font": _named(fonts)})
        contents = DecodedStreamObject()
        contents.set_data(f"BT /F 10 Tf 12 TL 50 700 Td {operators} ET".encode())
        page.replace_contents(contents)
    if password is not None:
        writer.encrypt(password, "owner", algorithm="AES-128")
    file = io.BytesIO()
    writer.write(file)
    return file.getvalue()


def at(x, y, text, size=10):
    return f"/F {size} Tf 1 0 0 1 {x} {y} Tm ({text}) Tj "
