"""One row's amount, mass and volume, each from the others."""

from msgspec.structs import replace

from engine.chemistry import units
from engine.chemistry.profiles import profile
from engine.document import Participant, Quantity
from engine.linking.densities import density

_SULFURIC_ACID = {"H": 2, "S": 1, "O": 4}
_ALKALI_METALS = "Li", "Na", "K", "Cs"
_MONOVALENT = frozenset({"C", "H", "N", "O", "F", "Cl", "Br", "I", *_ALKALI_METALS})


def scaled(quantity: Quantity, factor: float) -> Quantity:
    """A computed value, with the range and the rounding of its source."""
    low, high = (end and end * factor for end in (quantity.low, quantity.high))
    return Quantity(quantity.value * factor, rounding=quantity.rounding * factor, low=low, high=high)


def molarity_of(row: Participant) -> Quantity | None:
    """A normality is converted only where it has one meaning: "2N sodium carbonate" is often 2 M."""
    given, found = row.quantities, profile(row.smiles)
    if given.molarity or not given.normality or not found:
        return given.molarity
    if found.formula == _SULFURIC_ACID:
        return scaled(given.normality, 0.5)
    is_single = sum(found.formula[metal] for metal in _ALKALI_METALS) < 2 and len(found.formula) > 1
    return scaled(given.normality, 1) if is_single and found.formula.keys() <= _MONOVALENT else None


def density_of(row: Participant, *, is_diluted: bool) -> Quantity | None:
    """The text's, or else a table's if the liquid is neat."""
    given = row.quantities
    is_solution = is_diluted or row.medium or given.molarity or given.normality
    if given.density or not row.smiles or is_solution or (given.percent and given.percent.value < 90):
        return given.density
    value = density(row.smiles) if row.molecular_weight else None
    return Quantity(value, looked_up=True) if value else None


def complete(row: Participant, *, is_diluted: bool) -> Participant:
    """Fills in the amount, the mass, or a solution's volume. `is_diluted` if what is measured is not all compound."""
    if row.role == "solvent":
        return row
    given = replace(row.quantities, molarity=molarity_of(row))
    strength = given.percent.value / 100 if given.percent and row.role != "product" else None
    if given.molarity or given.normality:
        per_millilitre = units.millimoles_in_solution(1, given.molarity.value) if given.molarity else None
        if per_millilitre and given.millilitres and not given.millimoles:
            given = replace(given, millimoles=scaled(given.millilitres, per_millilitre))
        elif per_millilitre and given.millimoles and not given.millilitres:
            given = replace(given, millilitres=scaled(given.millimoles, 1 / per_millilitre))
        return replace(row, quantities=given)
    if not row.molecular_weight:
        return row
    per_gram = units.millimoles_in_mass(strength or 1, row.molecular_weight)
    is_counted = given.grams or given.millimoles
    if given.millilitres and not is_counted and (found := density_of(row, is_diluted=is_diluted)):
        given = replace(given, density=found, grams=scaled(given.millilitres, found.value))
    if given.grams and not given.millimoles and (strength or not (is_diluted or row.medium)):
        given = replace(given, millimoles=scaled(given.grams, per_gram))
    elif given.millimoles and not given.grams:
        given = replace(given, grams=Quantity(given.millimoles.value / per_gram))
    return replace(row, quantities=given)


def why_uncounted(row: Participant) -> str:
    """What is missing for the amount of a row that has none."""
    given = row.quantities
    if not (given.grams or given.millilitres):
        is_relative = given.equivalents or given.parts or given.volumes or given.weights
        return "it is given only relative to the others" if is_relative else "no mass or volume is stated"
    if given.normality:
        return "its normality has more than one meaning"
    if not row.molecular_weight:
        return "its molecular weight is not known"
    if given.grams or row.medium:
        return "its strength is not stated"
    return "it is given by volume, and its density or strength is not known"
