"""Publishers' symbol fonts do not say what their glyphs mean. Each glyph is known by the company that it keeps."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence

from engine.files.pdf.runs import Run
from engine.text.cleaning import SYMBOL_FONT

_GLYPH = "\0"
_CONTEXTS = {
    "°": re.compile(r"\d ?\0 ?C\b"),
    "×": re.compile(r"\d ?\0 ?\d[\d.]* ?(?:mL|ml|mm|L)\b|m[Ll] ?\0 ?\d\b"),
    "μ": re.compile(r"\d ?\0(?:[LlgMm]|mol)\b"),
    "δ": re.compile(r"(?:NMR|[):]) ?\0 ?(?:[=:] ?|\(?ppm\)?:? ?)?-?\d{1,3}\.\d"),
    "−": re.compile(r"cm ?\0 ?1\b|[a-z(] ?\0 ?(?:78|[1-7]0|15) ?\S ?C\b"),
}
# TeX's mathabx fonts, which several open-access journals use.
_MATHABX = {"˝": "°", "ˆ": "×", "´": "−", "`": "+", "˘": "±", "“": "=", "ă": "<", "ą": ">", "¨": "·"}
_WORD = re.compile(r"[A-Za-z]{3}")
_NEIGHBOURS = 5
_LEAST_SHARE = 0.3  # of a glyph's uses, since only some of them stand in a telling place


def _may_be_garbled(glyph: str) -> bool:
    category = unicodedata.category(glyph)
    return (
        category in ("Cc", "Co", "Sk", "Lm")
        or (glyph.isascii() and glyph not in "+-=<>()[],.:;/%~")
        or glyph in "\ufffd‘’“”ăą"
    )


def _context(runs: Sequence[Run], index: int) -> str:
    pieces = []
    for at in range(max(0, index - _NEIGHBOURS), min(len(runs), index + _NEIGHBOURS)):
        is_apart = (
            runs[at].follows_space or not -runs[at].size < runs[at].left - runs[at - 1].right < 0.15 * runs[at].size
        )
        pieces.append(" " * is_apart + (_GLYPH if at == index else runs[at].text.replace(_GLYPH, "?")))
    return "".join(pieces)


def mend_symbols(pages: Sequence[Sequence[Run]]) -> None:
    """A symbol font is one in which no word is set."""
    text_fonts = {run.font for runs in pages for run in runs if _WORD.search(run.text)}
    uses: dict[tuple[str, str], list[Run]] = defaultdict(list)
    votes: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for runs in pages:
        for index, run in enumerate(runs):
            if len(run.text) == 1 and _may_be_garbled(run.text) and (run.font not in text_fonts or run.text < " "):
                uses[run.font, run.text].append(run)
                context = _context(runs, index)
                votes[run.font, run.text].update(m for m, pattern in _CONTEXTS.items() if pattern.search(context))
    for (font, glyph), runs in uses.items():
        voted = [m for m, count in votes[font, glyph].most_common(1) if count >= _LEAST_SHARE * len(runs)]
        meaning = SYMBOL_FONT.get(glyph) if font.endswith(("Symbol", "SymbolMT")) else None
        meaning = _MATHABX.get(glyph) if "mathx" in font.lower() or "matha" in font.lower() else meaning
        if glyph.isdigit() and voted != ["°"]:  # a formula's digits may have a font of their own
            continue
        for run in runs:
            run.text = meaning or next(iter(voted), glyph)
