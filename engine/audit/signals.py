"""The protons that a ¹H spectrum counts, and the signals that a ¹³C spectrum lists, against the molecule."""

from collections import Counter

from engine.annotation.wording import Wording
from engine.chemistry.formulas import has_odd_electron, write_formula
from engine.chemistry.nuclei import Nuclei
from engine.document import Check, Spectrum

_SELECTION = 0.72  # a list with a smaller share of the protons gives only the telling signals
_USUALLY_UNSEEN = 4  # protons; a formula alone allows far more to exchange than do
_LEAD = 160  # characters before a spectrum in which it may be called that of a mixture
_SOLVENT_LINES = (76.5, 77.7), (38.8, 40.8)


def nuclei_in(formula: Counter[str]) -> Nuclei:
    """All that a formula allows."""
    is_ion = has_odd_electron(formula)
    exchangeable = min(formula["H"], 2 * formula["N"] + formula["O"] + formula["S"])
    return Nuclei(
        formula["H"] + is_ion,
        formula["H"] - is_ion,
        exchangeable,
        formula["C"],
        formula["C"],
        4 * (formula["F"] + 2 * formula["P"]),
    )


def _is_mixed(wording: Wording, spectrum: Spectrum, entry_start: int) -> bool:
    return wording.has("several_forms", max(entry_start, spectrum.span.start - _LEAD), spectrum.span.end + 60)


def check_protons(
    wording: Wording, spectrum: Spectrum, nuclei: Nuclei, formula: Counter[str], start: int
) -> Check | None:
    counts = [peak.count for peak in spectrum.peaks]
    # A broad NH or OH often goes without a count.
    if not any(counts) or any(
        not (peak.count or peak.is_exchangeable or "b" in (peak.multiplicity or "")) for peak in spectrum.peaks
    ):
        return None
    total = sum(filter(None, counts))
    seen = sum(peak.count or 0 for peak in spectrum.peaks if peak.is_exchangeable)
    fewest = nuclei.fewest_protons - max(0, nuclei.exchangeable - seen)
    slack = 0.6 * any(count and count % 1 for count in counts)
    agrees = fewest - slack <= total <= nuclei.protons + slack
    is_selection = total < _SELECTION * max(fewest, nuclei.fewest_protons - _USUALLY_UNSEEN)
    if not agrees and (slack or is_selection or _is_mixed(wording, spectrum, start)):
        return None
    summed = " + ".join(f"{count:g}" for count in counts if count)
    unseen = (
        f", of which {nuclei.fewest_protons - fewest:g} may exchange"
        if total < nuclei.protons and fewest < nuclei.fewest_protons
        else ""
    )
    message = f"{write_formula(formula)} has {nuclei.protons} H{unseen}; the ¹H spectrum lists {total:g} ({summed})."
    is_double = not agrees and 2 * fewest <= total <= 2 * nuclei.protons
    return Check("protons", agrees, message, spectrum.span, "it counts two isomers or a dimer" if is_double else None)


def check_carbons(
    wording: Wording, spectrum: Spectrum, nuclei: Nuclei, formula: Counter[str], start: int
) -> Check | None:
    signals = {peak.shifts for peak in spectrum.peaks}
    for low, high in _SOLVENT_LINES:  # some list the solvent's own multiplet
        if len(lines := {shifts for shifts in signals if low <= shifts[0] <= high}) >= 3:
            signals -= lines
    is_assigned = any(peak.couplings for peak in spectrum.peaks)
    lines_allowed = nuclei.coupled_lines // 3 if is_assigned else nuclei.coupled_lines
    agrees = len(signals) <= nuclei.distinct_carbons + lines_allowed
    if not agrees and _is_mixed(wording, spectrum, start):
        return None
    coupled = f", and coupling to F or P can add {lines_allowed} lines" if lines_allowed else ""
    message = (
        f"{write_formula(formula)} has at most {nuclei.distinct_carbons} distinct carbons{coupled}; "
        f"the ¹³C spectrum lists {len(signals)} signals."
    )
    is_possible = not agrees and len(signals) <= nuclei.carbons + lines_allowed
    return Check(
        "carbons", agrees, message, spectrum.span, "slow rotation sets like carbons apart" if is_possible else None
    )
