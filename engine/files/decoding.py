"""Bytes to text."""

import re

from engine.errors import ChemLensError

_SAMPLE = 100_000
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")


def decode(data: bytes, name: str) -> str:
    """Reads UTF-8, UTF-16 with its byte-order mark, and Windows-1252."""
    from bs4 import UnicodeDammit

    text = (UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup or "") if data else ""
    # Text copied from a PDF may hold a stray control character or two.
    if len(_CONTROL.findall(text, 0, _SAMPLE)) > min(len(text), _SAMPLE) / 50:
        raise ChemLensError(f"{name} holds binary data, not text; save it as UTF-8 text, PDF or Word.")
    return text
