"""The part that each input plays, from the wording, its usual role, and what it shares with the product."""

import re

from engine.document import Chemical
from engine.reaction.chemistry import is_organic, profile
from engine.reaction.passage import NAME, Passage
from engine.reaction.quantities import Reading
from engine.reaction.records import Part

_INERT = {"N#N": "N₂", "[Ar]": "Ar", "[He]": "He"}
_DISSOLVED_IN = re.compile(rf"\bin (?:[\w-]+ ){{0,2}}$|\bin an? (?:[\w:/]+ )?mixture of $|{NAME} ?[/:] ?$")
_CATALYST_NAME = re.compile(r"(?i:pallad|platin|rhodium|ruthen|nickel|phos(?:phine)?\b)|\b(?:Pd|Pt|Rh|Ru|Ni)(?![a-z])")
_CATALYTIC = re.compile(r"catalytic|\bcat\.|catalyst", re.IGNORECASE)


def inert_gas(chemical: Chemical) -> str | None:
    return _INERT.get(chemical.smiles or "")


def _by_wording(passage: Passage, reading: Reading, chemical: Chemical) -> Part:
    owned = reading.owned[chemical.span]
    start, end = reading.extent[chemical.span]
    is_counted = owned.keys() & {"millimoles", "equivalents"}
    is_medium = _DISSOLVED_IN.search(passage.before(start, 40))
    if chemical.role == "solvent":
        return "reagent" if is_counted and not is_medium else "solvent"
    is_solution = owned.keys() & {"molarity", "normality", "percent"}
    if is_medium and not is_counted and not is_solution and "millilitres" in owned and is_organic(chemical.smiles):
        return "solvent"
    near = passage.before(start, 24).rpartition(NAME)[2] + passage.masked[start : end + 10].rstrip(NAME)
    is_metal_complex = not chemical.smiles and _CATALYST_NAME.search(chemical.text)
    if chemical.role in ("catalyst", "ligand") or is_metal_complex or _CATALYTIC.search(near.partition(" and ")[0]):
        return "catalyst"
    if chemical.role not in (None, "reactant") or chemical.kind in ("material", "mixture"):
        return "reagent"
    return "reagent" if chemical.smiles and not is_organic(chemical.smiles) else "reactant"


def _environments(smiles: str | None) -> frozenset[int]:
    found = profile(smiles)
    return found.environments if found else frozenset()


def assign_roles(passage: Passage, reading: Reading, inputs: list[Chemical], products: list[Chemical]) -> list[Part]:
    roles = [_by_wording(passage, reading, chemical) for chemical in inputs]
    made = frozenset().union(*(_environments(product.smiles) for product in products))
    reactants = [chemical for chemical, role in zip(inputs, roles, strict=True) if role == "reactant"]
    unexplained = made.difference(*(_environments(reactant.smiles) for reactant in reactants))
    all_known = all(reactant.smiles for reactant in reactants)
    for index, chemical in enumerate(inputs):
        own = _environments(chemical.smiles)
        if not made or not is_organic(chemical.smiles):
            continue
        kept = len(own & made) / len(own)
        brings = len(own & unexplained)
        is_candidate = roles[index] == "reagent" or (roles[index] == "solvent" and not reactants)
        if is_candidate and brings >= (2 if all_known else 4) and kept >= 0.4:
            roles[index] = "reactant"
        elif roles[index] == "reactant" and kept < 0.1 and len(own) > 8 and roles.count("reactant") > 1:
            roles[index] = "reagent"
    return roles
