"""The part that each input plays, from the wording, its usual role, and what it shares with the product."""

import re
from collections.abc import Sequence

from engine.annotation.substances import Substance
from engine.annotation.wording import NAME, Wording
from engine.chemistry import molecules
from engine.chemistry.groups import has_group
from engine.chemistry.profiles import carbons, environments, is_organic
from engine.document import Chemical, Part, Participant, Use
from engine.linking import reagents

_Structured = Chemical | Participant
_CATALYST_NAME = re.compile(r"(?i:pallad|platin|rhodium|ruthen|nickel|phos(?:phine)?\b)|\b(?:Pd|Pt|Rh|Ru|Ni)(?![a-z])")


def _is_medium(wording: Wording, start: int) -> bool:
    """Whether the rest is dissolved in it."""
    leads = "in _|-? _|-? _?", "in a|an <number>|:|/|_* mixture of", f"{NAME} /|:"
    return any(wording.before(start, lead) for lead in leads)


def use_of(wording: Wording, substance: Substance) -> Use | None:
    """In a cell, a salt that cannot react carries the current, whether or not the text calls it the electrolyte."""
    if substance.use == "electrolyte" or substance.use == "internal_standard":
        return substance.use
    is_in_cell = wording.has("electrochemical", substance.start - 600, substance.end + 600)
    molecule = molecules.parse(substance.chemical.smiles) if is_in_cell and substance.chemical.smiles else None
    is_inert_salt = molecule and has_group(molecule, "inert_cation") and has_group(molecule, "inert_anion")
    return "electrolyte" if is_inert_salt else None


def _by_wording(wording: Wording, substance: Substance) -> Part:
    chemical, (start, end) = substance.chemical, substance.extent
    if use_of(wording, substance):
        return "reagent"
    is_medium = _is_medium(wording, start)
    if chemical.role == "solvent":
        return "reagent" if substance.is_counted and not is_medium else "solvent"
    if substance.has("share") and chemical.role in ("acid", "base", "reagent"):
        return "reagent"
    is_liquid = substance.has("millilitres") or (chemical.role in ("acid", "base") and not substance.has("grams"))
    is_solution = substance.has("millilitres") and substance.has("molarity", "normality", "percent")
    is_inorganic = chemical.smiles and not is_organic(chemical.smiles)
    if is_medium and is_liquid and not (substance.is_counted or is_solution or is_inorganic):
        return "solvent"
    if substance.has("equivalents") and substance.quantities["equivalents"].value <= 0.2:
        return "catalyst"
    is_called_one = wording.before(start, "<catalytic> amount|amounts|quantity? of|(|,|:?") or wording.after(
        end, "as? a|the? <catalytic>"
    )
    is_metal_complex = not chemical.smiles and _CATALYST_NAME.search(chemical.text)
    if (
        chemical.role in ("catalyst", "ligand")
        or is_metal_complex
        or is_called_one
        or wording.has("catalytic", start, end)
    ):
        return "catalyst"
    if chemical.role not in (None, "reactant") or chemical.kind in ("material", "mixture"):
        return "reagent"
    is_auxiliary = not chemical.role and chemical.smiles and reagents.is_auxiliary(chemical.smiles)
    return "reagent" if is_inorganic or is_auxiliary else "reactant"


def _brought(chemical: _Structured, others: Sequence[_Structured], made: frozenset[int]) -> int:
    """How many of the product's atom environments this has and the others lack."""
    return len((environments(chemical.smiles) & made).difference(*(environments(other.smiles) for other in others)))


def is_built_in(
    chemical: _Structured, usual: str | None, role: Part, reactants: Sequence[_Structured], made: frozenset[int]
) -> bool:
    """Whether what is usually a reagent, such as morpholine, is a reactant here."""
    all_known = all(reactant.smiles for reactant in reactants)
    if usual == "base":  # an amine base shares its ethyl groups with many a product
        is_candidate = all_known and len(reactants) < 2
    else:
        is_candidate = role == "reagent" or (role == "solvent" and not reactants)
    if not is_candidate or not is_organic(chemical.smiles):
        return False
    own = environments(chemical.smiles)
    return _brought(chemical, reactants, made) >= (2 if all_known else 4) and len(own & made) >= 0.4 * len(own)


def is_left_out(chemical: _Structured, reactants: Sequence[_Structured], product: str) -> bool:
    """Whether the other reactants have all the product's carbons, and this adds nothing to be seen in it."""
    others = list({other.smiles: other for other in reactants if other.smiles != chemical.smiles}.values())
    if not chemical.smiles or carbons(*(other.smiles for other in others)) < max(1, carbons(product)):
        return False
    return _brought(chemical, others, environments(product)) < 2


def _weighed_solvent(wording: Wording, substances: list[Substance]) -> Substance | None:
    """With nothing else to react, the nitrobenzene that is weighed into methanol is no solvent."""
    solvents = [found for found in substances if found.chemical.role == "solvent" and is_organic(found.chemical.smiles)]
    weighed = (
        found for found in solvents if found.has("grams", "millimoles") and not _is_medium(wording, found.extent.start)
    )
    return next(weighed, None) if len(solvents) > 1 else None


def _one_equivalent(substances: list[Substance]) -> Substance | None:
    """With nothing else to react, "benzoic acid (1 equiv)" is the substrate, whatever its usual role."""
    stated = (found for found in substances if found.has("equivalents") and is_organic(found.chemical.smiles))
    return next((found for found in stated if found.quantities["equivalents"].value == 1), None)


def assign_roles(wording: Wording, substances: list[Substance], product: str | None) -> list[Part]:
    roles = {substance.chemical.span: _by_wording(wording, substance) for substance in substances}
    if "reactant" not in roles.values() and (
        weighed := _one_equivalent(substances) or _weighed_solvent(wording, substances)
    ):
        roles[weighed.chemical.span] = "reactant"
    if product is None:
        return list(roles.values())
    inputs = [substance.chemical for substance in substances if not use_of(wording, substance)]
    made = environments(product)
    reactants = [chemical for chemical in inputs if roles[chemical.span] == "reactant"]
    for chemical in inputs:
        if roles[chemical.span] != "reactant" and is_built_in(
            chemical, chemical.role, roles[chemical.span], reactants, made
        ):
            roles[chemical.span] = "reactant"
    for chemical in sorted(reactants, key=lambda reactant: len(environments(reactant.smiles) & made)):
        if is_left_out(chemical, [other for other in inputs if roles[other.span] == "reactant"], product):
            roles[chemical.span] = "reagent"
    return list(roles.values())
