"""Chemicals that serve a reaction without taking part: electrodes, tubing, eluents, electrolytes and standards."""

from collections.abc import Sequence

from engine.annotation.substances import Substance
from engine.annotation.wording import NAME, Wording
from engine.spans import Span

_FORM = "-|<shape>|<brackets>*"
_AS = ",|(? <be>? then? added|used|employed? as? a|an|the|supporting*"
_SIGNS = "electrode", "tubing", "labware", "chromatography", "standard", "electrochemical"


def mark_uses(wording: Wording, substances: Sequence[Substance]) -> None:
    for substance in substances:
        start, end = substance.extent
        signs = {kind for kind in _SIGNS if wording.has(kind, start - 60, end + 60)}
        if not signs:
            continue
        if "standard" in signs and _is_called(wording, substance, "standard"):
            substance.use = "internal_standard"
        elif "electrochemical" in signs and _is_called(wording, substance, "electrolyte"):
            substance.use = "electrolyte"
        elif "electrode" in signs and electrode_phrase(wording, substance):
            substance.use = "electrode"
        elif substance.has("grams", "millimoles", "equivalents"):
            continue
        elif wording.after(substance.end, f"{_FORM} <tubing>"):
            substance.use = "reactor"
        elif wording.after(substance.end, "-|<shape>* <labware>"):
            substance.use = "labware"
        elif "chromatography" in signs and _is_eluent(wording, substance):
            substance.use = "eluent"


def _is_called(wording: Wording, substance: Substance, what: str) -> bool:
    (start, end), word = substance.extent, f"<{what}>"
    is_in_brackets = wording.has(what, substance.end, end)
    return bool(is_in_brackets or wording.after(end, f"{_AS} {word}") or wording.before(start, f"{word} (|:|,|was|is?"))


def electrode_phrase(wording: Wording, substance: Substance) -> Span | None:
    """ "Pt plate cathode", "graphite as the anode" or "anode: RVC"."""
    ending = wording.after(substance.end, f"{_FORM} <be>? used? as? a|an|the? <shape>? <electrode>")
    ending = ending or wording.after(substance.end, f"{_FORM} and {NAME} {_FORM} as? the? electrodes")
    lead = None if ending else wording.before(substance.start, "<electrode> :|=|(|was|of a|an?")
    return Span(substance.start, ending.end) if ending else lead and Span(lead.start, substance.end)


def _is_eluent(wording: Wording, substance: Substance) -> bool:
    """Named in brackets that follow or hold a word for chromatography."""
    pair = wording["brackets"].at(substance.start)
    if not pair:
        return bool(wording.before(substance.extent.start, f"eluent|eluant|gradient|phase :|= {NAME}|/|:|-|<number>*"))
    return wording.has("chromatography", *pair) or bool(wording.before(pair.start, "<chromatography> analysis?"))
