"""Abbreviations with two common meanings. The way that one is measured out shows which is meant."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import asdict, replace

from engine.annotation.annotate import Annotation
from engine.annotation.substances import Substance
from engine.annotation.wording import Wording
from engine.chemistry.profiles import profile
from engine.document import Chemical, Link
from engine.linking.linker import link_names

# The commonest meaning comes first. A liquid has its density in g/mL.
_MEANINGS: dict[str, dict[str, float | None]] = {
    "EDC": {"EDC": 0.877, "EDC.HCl": None, "1,2-dichloroethane": 1.25},
    "DMA": {"N,N-dimethylacetamide": 0.94, "dimethylamine": None, "N,N-dimethylaniline": 0.956},
    "DMP": {"Dess-Martin periodinane": None, "2,2-dimethoxypropane": 0.85},
    "DME": {"1,2-dimethoxyethane": 0.867, "dimethyl ether": None},
    "DMS": {"dimethyl sulfide": 0.846, "dimethyl sulfate": 1.33},
    "DMC": {"dimethyl carbonate": 1.07, "2-chloro-1,3-dimethyl-4,5-dihydroimidazol-3-ium chloride": None},
    "DEA": {"diethylamine": 0.707, "diethanolamine": 1.10},
    "TEA": {"triethylamine": 0.726, "triethanolamine": 1.12},
    "TCE": {"trichloroethylene": 1.46, "1,1,2,2-tetrachloroethane": 1.59, "2,2,2-trichloroethanol": 1.55},
}
_SOLVENT_MILLILITRES = 2  # a reagent is seldom measured out in more without its amount
_TOLERANCE = 0.06


def _fitting(wording: Wording, substance: Substance, meanings: dict[Link, float | None]) -> set[Link]:
    """The meanings that one use allows."""
    values = {field: quantity.value for field, quantity in substance.quantities.items()}
    liquids = {link for link, density in meanings.items() if density}
    solvents = {link for link in meanings if link.role == "solvent"}
    if "millimoles" in values and not substance.has("molarity", "percent"):
        masses = {link: values.get("grams") or values.get("millilitres", 0) * (d or 0) for link, d in meanings.items()}
        weights = {link: found.weight for link in meanings if (found := profile(link.smiles))}
        errors = {
            link: abs(1000 * masses[link] / weight / values["millimoles"] - 1) for link, weight in weights.items()
        }
        if weighed := {link for link, error in errors.items() if error < _TOLERANCE}:
            return weighed
    if substance.has("molarity") or (substance.is_counted and not substance.has("millilitres")):
        return set(meanings) - solvents
    is_medium = wording.before(substance.extent.start, "in <qualifier>*") and not substance.is_counted
    if solvents and (is_medium or (values.get("millilitres", 0) >= _SOLVENT_MILLILITRES and not substance.is_counted)):
        return solvents
    return liquids if substance.has("millilitres") else set(meanings)


def _meant(chemical: Chemical, fitting: set[Link], meanings: Sequence[Link]) -> Chemical:
    chosen = [link for link in meanings if link in fitting]
    # A base and its salt are one meaning.
    others = {found.skeleton: link.name for link in reversed(chosen) if (found := profile(link.smiles))}
    link = replace(chosen[0], name=chemical.name)
    if len(others) > 1:
        rest = " or ".join(name for name in reversed(others.values()) if name != chosen[0].name)
        link = replace(
            link, ambiguous=True, note=f"{chemical.name} may also mean {rest}; the text does not show which."
        )
    elif chosen[0] is not meanings[0]:
        link = replace(link, note=f"Read as {chosen[0].name}, from how it is used here.")
    return replace(chemical, **asdict(link))


def with_meanings(annotation: Annotation) -> None:
    """A use that does not decide follows the text's other uses, where those agree."""
    uses: dict[str, list[Substance]] = defaultdict(list)
    for substance in (substance for entry in annotation.entries for substance in entry.substances):
        name = substance.names[0]
        if name.name in _MEANINGS and name.kind != "reference" and name.source not in ("user", "user_table"):
            uses[name.name].append(substance)
    chosen = {}
    for short, substances in uses.items():
        meanings = dict(zip(link_names(list(_MEANINGS[short])), _MEANINGS[short].values(), strict=True))
        allowed = [_fitting(annotation.wording, substance, meanings) or set(meanings) for substance in substances]
        throughout = set.intersection(*allowed)
        for substance, own in zip(substances, allowed, strict=True):
            substance.names[0] = _meant(substance.names[0], throughout or own, list(meanings))
            chosen[substance.names[0].span] = substance.names[0]
    annotation.chemicals = [chosen.get(chemical.span, chemical) for chemical in annotation.chemicals]
