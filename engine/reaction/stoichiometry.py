"""The notebook's arithmetic: amounts, the limiting reagent, equivalents and yield."""

from collections import defaultdict

from msgspec.structs import replace

from engine.chemistry import units
from engine.document import Participant, Quantity

_CATALYTIC_EQUIVALENTS = 0.15
_LIGHTEST_LIQUID = 0.6  # g/mL, below pentane's


def _computed_amount(row: Participant, *, is_diluted: bool) -> Quantity | None:
    given = row.quantities
    if given.millilitres and given.molarity:
        value = units.millimoles_in_solution(given.millilitres.value, given.molarity.value)
        return Quantity(value, rounding=value * given.millilitres.rounding / given.millilitres.value)
    if not given.grams or not row.molecular_weight or given.molarity or given.normality:
        return None
    strength = given.percent if row.role != "product" else None
    if is_diluted and not strength:
        return None
    value = units.millimoles_in_mass(given.grams.value, row.molecular_weight) * (
        strength.value / 100 if strength else 1
    )
    return Quantity(value, rounding=value * given.grams.rounding / given.grams.value)


def complete(row: Participant, *, is_diluted: bool) -> Participant:
    """Fills in the amount or the mass where the other is known."""
    given = row.quantities
    if row.role == "solvent":
        return row
    if not given.millimoles:
        return replace(row, quantities=replace(given, millimoles=_computed_amount(row, is_diluted=is_diluted)))
    if not given.grams and row.molecular_weight:
        grams = Quantity(units.grams_in_amount(given.millimoles.value, row.molecular_weight))
        return replace(row, quantities=replace(given, grams=grams))
    return row


def _identity(row: Participant) -> str:
    return row.smiles or row.name


def total_amounts(rows: list[Participant]) -> dict[str, float]:
    """Millimoles of each compound, over all its portions."""
    totals: dict[str, float] = defaultdict(float)
    for row in rows:
        if row.quantities.millimoles:
            totals[_identity(row)] += row.quantities.millimoles.value
    return totals


def _is_surely_more(row: Participant, millimoles: float) -> bool:
    volume, equivalents = row.quantities.millilitres, row.quantities.equivalents
    if equivalents:
        return equivalents.value >= 1
    if not volume or not row.molecular_weight or row.quantities.percent:
        return False
    return units.millimoles_in_mass(volume.value * _LIGHTEST_LIQUID, row.molecular_weight) > millimoles


def _limiting(rows: list[Participant]) -> tuple[Participant, float] | None:
    """The scarcest reactant, unless one of unknown amount might be scarcer still."""
    reactants = [row for row in rows if row.role == "reactant"]
    totals = total_amounts(reactants)
    if not totals:
        return None
    scarcest = min(totals, key=totals.__getitem__)
    others = sorted(totals.values())[1:]
    if len(others) > 1 and totals[scarcest] < 0.1 * others[0]:  # as likely a catalyst that was not recognised
        return None
    if not all(_identity(row) in totals or _is_surely_more(row, totals[scarcest]) for row in reactants):
        return None
    return next(row for row in reactants if _identity(row) == scarcest), totals[scarcest]


def balance(rows: list[Participant]) -> tuple[list[Participant], float | None]:
    """The rows with the limiting reagent and equivalents, and the first product's yield in percent."""
    found = _limiting(rows)
    if found is None:
        return rows, None
    limiting, basis = found
    totals = total_amounts(rows)
    balanced = []
    for row in rows:
        given = row.quantities
        if given.millimoles and not given.equivalents and row.role not in ("solvent", "product"):
            given = replace(given, equivalents=Quantity(given.millimoles.value / basis))
        elif given.equivalents and not given.millimoles:
            given = replace(given, millimoles=Quantity(given.equivalents.value * basis))
        role = row.role
        if role in ("reagent", "catalyst") and (total := totals.get(_identity(row))):
            # Triphenylphosphine is a ligand at a tenth of an equivalent, and a reagent at a whole one.
            is_usual = role == "catalyst" and total < 0.9 * basis
            role = "catalyst" if is_usual or total <= _CATALYTIC_EQUIVALENTS * basis else "reagent"
        balanced.append(replace(row, role=role, quantities=given, limiting=row is limiting))
    made = next((row.quantities.millimoles for row in rows if row.role == "product"), None)
    return balanced, 100 * made.value / basis if made else None
