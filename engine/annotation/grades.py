"""What the wording says of how pure a weighed substance is, and of how exactly it is named."""

import re

from engine.annotation.substances import Substance
from engine.annotation.wording import ALIAS, NAME, Wording
from engine.spans import Span

# These come in oil, in water or in a technical grade, whether or not the text says so.
_SOLD_DILUTED = re.compile(
    r"(?i:(?:sodium|potassium) hydride|chlorite|perox|perbenzoic|cpba|dithionite|hydrosul[fp]"
    r"|^(?:formalin|formaldehyde|glyoxal|ammonia|ammonium hydroxide|(?:di)?methylamine)$"
    r"|^hydro(?:chlor|brom|iod)ic|^nitric)|^(?:NaH|KH|HCl|HBr|H2O2|HNO3|NaO?ClO?2?)$"
)


def is_diluted(wording: Wording, substance: Substance) -> bool:
    """Whether what was weighed may be more than the compound alone."""
    start, end = substance.extent
    grams = substance.quantities.get("grams")
    if (grams and grams.span and grams.span.start > end) or _SOLD_DILUTED.search(substance.chemical.name):
        return True  # the first: its mass follows its solvent
    adjectives = wording.before(start, "<impure> <qualifier>|<impure>|.|of*") or substance.extent
    following = wording.after(end, "_? <impure>") or substance.extent
    signs = wording["impure"].within(adjectives.start, following.end)
    signs = [sign for sign in signs if not (amount := wording["amount"].at(sign.start)) or amount.field == "percent"]
    return any(
        not substance.chemical.span.holds(sign) and not wording.after(sign.start, "solution of") for sign in signs
    )


def may_be_shorthand(wording: Wording, name: Span) -> bool:
    """Whether the name may stand for a heavier compound, as in "the pyridine 4"."""
    if wording.before(name.start, f")|]|·|•|-|x|{NAME}") or wording.text.endswith(".", 0, name.start):
        return True
    is_labelled = wording.after(name.end, f"(? {ALIAS}") or wording.after(
        name.end, "<number>|from|obtained|derivative|complex|catalyst|salt"
    )
    return bool(is_labelled or wording.before(name.start, "<points_back>")) and name.end - name.start < 30
