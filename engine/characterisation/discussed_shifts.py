"""Shifts that running text quotes one by one, as in "two methyls (δH 1.17 and 1.43)"."""

import re
from collections.abc import Iterator, Sequence

from engine.annotation.wording import Wording
from engine.document import Peak, Spectrum
from engine.spans import Span

_QUOTED = re.compile(
    r"[δẟ] ?(?P<tag>[HCc](?![a-z]))|J[^=()]{0,8}=[\d., and]{1,30}|[A-Za-z]-?\d[\d.]{0,6}"
    r"|(?P<shift>\d{1,3}\.\d{1,3})(?:(?: ?- ?| to )(?P<end>\d{1,3}\.\d{1,3}))?(?![\d.]\d"
    r"|\d| ?(?:M?Hz|%|°|[mμ]?[gLM]\b|mmol|min|h\b|Å))"
)
_SIGNS = "δ", "ẟ", "ppm", "p.p.m"
_LARGEST_PROTON_SHIFT, _LARGEST_SHIFT = 16, 240


def _quoted(wording: Wording, sentence: Span) -> Iterator[tuple[str, Span, Peak]]:
    tag = None
    for found in _QUOTED.finditer(wording.text, *sentence):
        tag = found["tag"] or tag
        shifts = tuple(float(number) for number in (found["shift"], found["end"]) if number)
        if shifts and max(shifts) < _LARGEST_SHIFT and found.start() > sentence.start:
            is_carbon = max(shifts) > _LARGEST_PROTON_SHIFT or (tag in ("C", "c") and min(shifts) > 8)
            yield "13C" if is_carbon else "1H", Span(*found.span()), Peak(shifts)


def find_discussed(wording: Wording, span: Span, listed: Sequence[Spectrum]) -> Iterator[Spectrum]:
    """At most one for each nucleus, and none for a nucleus whose spectrum the entry lists."""
    text = span.of(wording.text)
    if not any(sign in text for sign in _SIGNS) or not ("NMR" in text or "δ" in text):
        return
    sentences = [
        sentence
        for sentence in wording.sentences.within(*span)
        if any(sign in sentence.of(wording.text) for sign in _SIGNS)
        and not wording.has("instrument", *sentence)
        and not any(found.span.overlaps(sentence) for found in listed)
        and any(wording.has(kind, *sentence) for kind in ("signal_word", "discussion", "narrative", "prose"))
    ]
    quoted = [found for sentence in sentences for found in _quoted(wording, sentence)]
    for nucleus in sorted({"1H", "13C"} - {found.nucleus for found in listed}, key=len):
        if own := [(place, peak) for kind, place, peak in quoted if kind == nucleus]:
            peaks = tuple(dict.fromkeys(peak for _, peak in own))
            yield Spectrum(nucleus, Span(own[0][0].start, own[-1][0].end), peaks, is_discussed=True)
