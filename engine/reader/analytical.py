"""Things in characterisation data that look like chemicals and are not."""

import re

from engine.spans import Span

_NUCLEUS_OR_GROUP = re.compile(
    r"\d{1,3}[A-Z][a-z]?(?:\{1H\})?(?:-?NMR)?"
    r"|(?:\d?[x×]?[ON]?(?:Ar|Ph)?-?CH[23]?(?:Ph|Ar|O|N)?|Ar-?[HC]|[NOS]H|NH2|MH|CO?OH|CO2H|CHO)[+-]?"
)
_MOLECULAR_FORMULA = re.compile(r"C\d{1,3}H\d{1,3}(?:\d*[A-Z][a-z]?\d*)*+\+?")
_ION_OPENING = re.compile(r"(?<![A-Za-z\d])[(\[]?2?MH?\+? ?[+-] ?(?:\w{1,6} ?[+-] ?)?$")
_PEAK_OPENING = re.compile(r"[(\[,] ?\d{1,2} ?H, ?(?:[\w .=]{1,14}, ?){0,2}$")
_BAND_OPENING = re.compile(r"[,;:] [1-3]\d{3} ?\((?:[\w =-]{1,10}, )?$")  # "1164 (SO2)" in an infrared spectrum
_ANALYSIS = re.compile(r"(?i:calc|anal|requires|m/z|MS\b|found)")


def is_analytical(text: str, place: Span) -> bool:
    """Whether the place is a nucleus, a peak's assignment, part of an ion, or the formula that an analysis checks."""
    name = place.of(text)
    if len(name) > 30:
        return False
    near = max(0, place.start - 24)
    if _NUCLEUS_OR_GROUP.fullmatch(name) or _ION_OPENING.search(text, near, place.start):
        return True
    if _MOLECULAR_FORMULA.fullmatch(name):
        return bool(_ANALYSIS.search(text, max(0, place.start - 50), place.end + 40))
    return any(opening.search(text, near, place.start) for opening in (_PEAK_OPENING, _BAND_OPENING))
