"""Closes up the formulas of a text whose subscripts were copied out as words: "K 2 CO 3", "1 H NMR"."""

import re
from collections.abc import Iterator

from engine.text.offsets import Edit

_HABIT = re.compile(r"\b(?:CDCl 3|H 2 O|CH 2 Cl 2|[A-Za-z]*(?:SO 4|CO 3)|C \d\d? H \d\d? [A-Z])(?![a-z\d])")
_SYMBOL = (
    r"(?:A[cglru]|B(?:oc|[ainruz])?|C[adelorsuy]?|D|Et|Fe?|Hg?|Ir?|K|Li|M[egnos]|N[ai]?|Os?|P[bdhrt]?|R[hu]|S[ein]?"
    r"|T[fis]|Z[nr])"
)
_PIECE = rf"(?:\(?{_SYMBOL}\)?|\((?:dba|acac|cod|dppf|bpy)\)){{1,8}}+"
# A number that has a unit or decimals is an amount: "NaH 2 g", "HCl 4 M". Nor is the 4 of "H 2 O 4:1" a count.
_COUNT = r" \d{1,3}(?![\w%°]|[.,]\d|(?<=O \d):\d|-[\w(]| (?:[mμk]?g|[mμ]?[lL]|[mμ]?mol|M|N HCl|h|min|eq|equiv|Hz)\b)"
_FORMULA = re.compile(
    rf"(?<!\w){_PIECE}{_COUNT}(?:(?: ?\))?(?: {_PIECE}|(?<=\))){_COUNT}){{0,9}}+"
    rf"(?: (?!\(|.-){_PIECE}(?!\w|\.\d))?"
)
_OTHERS = re.compile(r"(?<![\w.,])(?:1|13|19|31|11|15)( )(?=[HCFPBN](?:[ -]{0,2}NMR|\{|\}))|-d( )\d\b|\]( )[+-](?!\w)")


def close_subscripts(text: str) -> Iterator[Edit]:
    if not _HABIT.search(text):
        return
    gaps = {at for match in _FORMULA.finditer(text) for at in range(*match.span()) if text[at] == " "}
    gaps |= {match.start(match.lastindex or 0) for match in _OTHERS.finditer(text)}
    yield from ((at, at + 1, "") for at in sorted(gaps))
