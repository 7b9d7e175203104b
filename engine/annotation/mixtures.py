"""Quantities that several substances share: those of a solution, of a mixed solvent, or of a list with "each"."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from more_itertools import split_when

from engine.annotation.numbers import Ratio, ratios_in
from engine.annotation.substances import Run, Substance
from engine.annotation.wording import ALIAS, Wording
from engine.document import Quantity
from engine.spans import Span

_STRENGTHS = "molarity", "normality", "percent"
_CARRIED_IN = f"{ALIAS}|,|<supplied_as>|as|a|an|<amount>|<brackets>* in _? _?"
_AROUND_RATIO = "(|)|,|;|=|v|/|by|volume|<number>|:|solution|mixture|mixed|solvent*"


def share_out(wording: Wording, substances: Sequence[Substance], loose: list[Run]) -> list[Run]:
    """Moves quantities to the substances that they measure, and gives the runs that are still loose."""
    for first, second in pairwise(substances):
        if second.is_aside and not first.is_aside and first.has(*_STRENGTHS) and _is_carrier(second):
            first.medium = second
    owners = [substance for substance in substances if not substance.is_aside]
    for first, second in pairwise(owners):
        _credit_solute(wording, first, second)
        if first.chemical.role == "solvent" and wording.fills(first.end, second.extent.start, "solution of"):
            second.quantities, first.quantities = first.quantities | second.quantities, {}  # "a 30% water solution of"
            second.medium, first.is_aside = first, True
    for group in _mixtures(wording, [substance for substance in owners if not substance.is_aside]):
        loose = _divide(wording, group, loose)
    for group in split_when(owners, lambda a, b: bool(a.quantities) or not wording.fills(a.end, b.start, ",? and?")):
        if len(group) > 1 and "each" in wording.between(group[-1].end, group[-1].extent.end):
            for substance in group[:-1]:
                substance.quantities = dict(group[-1].quantities)
    for first, second in pairwise(owners):
        if wording.fills(first.extent.end, second.extent.start, "or the?") and not (
            first.quantities and second.quantities
        ):
            given = first.quantities | second.quantities
            shared = {name: given[name] for name in ("millimoles", "equivalents") if name in given}
            first.quantities, second.quantities = first.quantities | shared, second.quantities | shared
    return loose


def _is_carrier(substance: Substance) -> bool:
    return substance.chemical.role == "solvent" or "oil" in substance.chemical.text


def _credit_solute(wording: Wording, solute: Substance, carrier: Substance) -> None:
    """In "dimethylamine in THF (2.9 mL, 5.8 mmol)" and "HCl/dioxane (4 M, 2 mL)", the brackets measure a solution."""
    is_joined = wording.text[solute.end : carrier.start].strip() in ("/", "-", ":") and _is_carrier(carrier)
    if not (is_joined or wording.fills(solute.names[0].end, carrier.start, _CARRIED_IN)):
        return
    if solute.has("grams", "millilitres", "millimoles"):
        is_bare = not (carrier.quantities or solute.medium or "in" in wording.between(solute.end, solute.extent.end))
        if solute.has(*_STRENGTHS) and is_bare and _is_carrier(carrier):
            solute.medium, carrier.is_aside = carrier, True
        return
    is_stock = carrier.has("millimoles", "molarity", "normality", "equivalents") and carrier.chemical.role == "solvent"
    if is_joined and solute.chemical.role == "solvent" and not solute.has("percent"):
        return
    if solute.medium and not is_stock:
        return
    if is_stock or solute.has(*_STRENGTHS) or "oil" in carrier.chemical.text:
        solute.quantities, carrier.quantities = carrier.quantities | solute.quantities, {}
        solute.medium, carrier.is_aside = carrier, True


def _mixtures(wording: Wording, substances: list[Substance]) -> Iterator[list[Substance]]:
    """ "THF/MeOH/H2O", and "a 1:1 mixture of THF and water" where only one volume is given."""

    def is_apart(first: Substance, second: Substance) -> bool:
        if not (_is_carrier(first) or _is_carrier(second)) or second.start - first.end > 6:
            return True
        return wording.text[first.end : second.start].strip() not in ("/", ":", "-", "and", ",", ", and")

    for group in split_when(substances, is_apart):
        for part in split_when(group, lambda a, b: wording.text[a.end : b.start].strip() not in "/:-"):
            if len(part) > 1:
                yield part
        is_listed = len(group) > 1 and "and" in wording.between(group[-2].end, group[-1].start)
        is_listed = is_listed and all(map(_is_carrier, group)) and sum(one.has("millilitres") for one in group) < 2
        if is_listed and _ratio(wording, group):
            yield group


def _ratio(wording: Wording, group: list[Substance]) -> Ratio | None:
    start, end = group[0].start, group[-1].end
    for ratio in ratios_in(wording.text, Span(max(0, start - 45), max(group[-1].extent.end, end + 25))):
        leads = wording.fills(ratio.end, start, f"{_AROUND_RATIO} of? <qualifier>?")
        follows = group[-1].extent.holds(ratio.span) or wording.fills(end, ratio.start, "(|,|=|solution|mixture*")
        if (leads if ratio.end <= start else follows) and len(ratio.parts) == len(group) and all(ratio.parts):
            return ratio
    return None


def _divide(wording: Wording, group: list[Substance], loose: list[Run]) -> list[Run]:
    ratio, last = _ratio(wording, group), group[-1]
    whole = {name: quantity for substance in group for name, quantity in substance.quantities.items()}
    if "millilitres" not in whole:
        following = next((run for run in loose if 0 <= run.start - last.end < 40 and "millilitres" in run.values), None)
        if following and wording.fills(last.end, following.start, _AROUND_RATIO):
            whole |= following.values
            loose = [run for run in loose if run is not following]
    if not all(map(_is_carrier, group)) and (not ratio or whole.keys() & {"grams", "millimoles", "equivalents"}):
        return loose
    volume = whole.get("millilitres")
    for index, substance in enumerate(group):
        own = {"molarity": whole["molarity"]} if "molarity" in whole and _is_carrier(substance) else {}
        if volume:
            own["mixture_millilitres"] = volume
        if ratio:
            own["share"] = Quantity(ratio.parts[index] / sum(ratio.parts), ratio.span)
        if volume and ratio:
            own["millilitres"] = Quantity(volume.value * own["share"].value)
        substance.quantities = own
    return loose
