"""The notebook's arithmetic across rows: the limiting reagent, equivalents and yield, or why there are none."""

from collections import defaultdict
from typing import NamedTuple

from msgspec.structs import replace

from engine.chemistry import units
from engine.chemistry.profiles import environments, profile
from engine.document import UNNAMED, Participant, Quantity
from engine.reaction.amounts import complete, scaled, why_uncounted

_CATALYTIC_EQUIVALENTS = 0.15
_CATALYTIC_METALS = frozenset(["Cu", "Co", "Fe", "Ni", "Ag", "Au", "Sc", "Yb", "In", "Bi", "Mo", "W", "Os", "Re"])
_LIGHTEST_LIQUID = 0.6  # g/mL, below pentane's


class Balance(NamedTuple):
    rows: list[Participant]
    computed_yield: float | None = None  # of the first product, in percent
    gaps: tuple[str, ...] = ()


def _identity(row: Participant) -> str:
    return row.smiles or row.name


def total_amounts(rows: list[Participant]) -> dict[str, float]:
    """Millimoles of each compound, over all its portions."""
    totals: dict[str, float] = defaultdict(float)
    for row in rows:
        if row.quantities.millimoles:
            totals[_identity(row)] += row.quantities.millimoles.value
    return totals


def _with_scale(row: Participant, *, millimoles: float | None = None, grams: float | None = None) -> Participant:
    """Turns what is relative into what is absolute, from the amount and the mass of one equivalent."""
    given = row.quantities
    if millimoles and given.equivalents and not given.millimoles and row.role != "product":
        given = replace(given, millimoles=scaled(given.equivalents, millimoles))
    if millimoles and given.molarity and row.role == "solvent" and not given.millilitres:
        # "In DMF (0.10 M)" is the concentration of the reaction.
        whole = millimoles / units.millimoles_in_solution(1, given.molarity.value)
        given = replace(given, millilitres=Quantity(whole * (given.share.value if given.share else 1)))
    if grams and given.volumes and not given.millilitres:
        given = replace(given, millilitres=scaled(given.volumes, grams))
    if grams and given.weights and not given.grams:
        given = replace(given, grams=scaled(given.weights, grams))
    return row if given is row.quantities else complete(replace(row, quantities=given), is_diluted=False)


def _on_stated_scale(rows: list[Participant]) -> list[Participant]:
    reactants = [row.quantities for row in rows if row.role == "reactant"]
    counted = [(q.millimoles.value, q.equivalents.value) for q in reactants if q.millimoles and q.equivalents]
    amount, equivalents = min(counted, key=lambda pair: abs(pair[1] - 1), default=(0, 1))
    weighed = [(q.grams.value, q.weights or q.equivalents) for q in reactants if q.grams and q.grams.span]
    grams = min(weighed, key=lambda pair: not pair[1] or pair[1].value != 1)[0] if weighed else None
    return [_with_scale(row, millimoles=amount / equivalents, grams=grams) for row in rows]


def _is_surely_more(row: Participant, millimoles: float) -> bool:
    volume, equivalents = row.quantities.millilitres, row.quantities.equivalents
    if equivalents:
        return equivalents.value >= row.coefficient
    if row.use:  # a solvent, a gas or a reagent that nobody troubled to measure
        return True
    if not volume or not row.molecular_weight or row.quantities.percent:
        return False
    least = units.millimoles_in_mass(volume.value * _LIGHTEST_LIQUID, row.molecular_weight)
    return least > millimoles * row.coefficient


def _limiting(rows: list[Participant]) -> tuple[Participant | None, list[Participant]]:
    """The reactant that runs out first; or none, and those of unknown amount that might run out sooner."""
    reactants = [row for row in rows if row.role == "reactant"]
    totals = total_amounts(reactants)
    reach = sorted(
        {(totals[_identity(row)] / row.coefficient, _identity(row)) for row in reactants if _identity(row) in totals}
    )
    uncounted = [row for row in reactants if _identity(row) not in totals]
    if not reach:
        return None, [row for row in uncounted if not row.use] or uncounted
    if doubts := [row for row in uncounted if not _is_surely_more(row, reach[0][0])]:
        return None, doubts
    if len(reach) > 2 and reach[0][0] < 0.1 * reach[1][0]:  # as likely a catalyst that was not recognised
        return None, []
    # Amounts are rounded, so of two that are level the first and larger molecule counts.
    level = {identity for amount, identity in reach if amount <= reach[0][0] * 1.0001}
    return min((row for row in reactants if _identity(row) in level), key=lambda row: bool(row.use)), []


def _balanced(row: Participant, basis: float, totals: dict[str, float]) -> Participant:
    row = _with_scale(row, millimoles=basis)
    given, role = row.quantities, row.role
    if given.millimoles and not given.equivalents and role not in ("solvent", "product"):
        given = replace(given, equivalents=Quantity(given.millimoles.value / basis))
    if (
        role in ("reagent", "catalyst")
        and not (row.use or "role" in row.corrected)
        and (total := totals.get(_identity(row)))
    ):
        # Triphenylphosphine is a ligand at a tenth of an equivalent, and a reagent at a whole one.
        is_usual = role == "catalyst" and total < 0.9 * basis
        found = profile(row.smiles)
        most = _CATALYTIC_EQUIVALENTS * (2 if found and not _CATALYTIC_METALS.isdisjoint(found.formula) else 1)
        role = "catalyst" if is_usual or total <= most * basis else "reagent"
    return replace(row, role=role, quantities=given)


def _may_be_in_excess(row: Participant, rows: list[Participant]) -> bool:
    """Of the scarcest reactant that was read, where another was not."""
    stated, product = row.quantities.equivalents, next((r.smiles for r in rows if r.role == "product"), None)
    if stated:
        return stated.value > 1.05 * row.coefficient
    return len(environments(row.smiles) & environments(product)) < 2


def _is_a_trace(row: Participant, rows: list[Participant]) -> bool:
    """An initiator or a catalyst under a name that no table has: far more product forms, and it adds nothing to it."""
    product, amount = next((other for other in rows if other.role == "product"), None), row.quantities.millimoles
    if row.role != "reactant" or not (product and amount and (made := product.quantities.millimoles)):
        return False
    others = [other for other in rows if other.role == "reactant" and _identity(other) != _identity(row)]
    is_enough = any(total >= made.value for total in total_amounts(others).values())
    own = environments(row.smiles) & environments(product.smiles)
    brought = own.difference(*(environments(other.smiles) for other in others))
    return (
        bool(product.smiles) and is_enough and amount.value <= _CATALYTIC_EQUIVALENTS * made.value and len(brought) < 2
    )


def balance(rows: list[Participant], *, is_incomplete: bool = False) -> Balance:
    rows = _on_stated_scale(rows)
    rows = [replace(row, role="catalyst") if not row.corrected and _is_a_trace(row, rows) else row for row in rows]
    limiting, doubts = _limiting(rows)
    if limiting and is_incomplete and _may_be_in_excess(limiting, rows):
        return Balance(rows, gaps=("The limiting reagent may be the input that is missing.",))
    if limiting is None:
        reasons = [f"The amount of {row.name} is missing: {why_uncounted(row)}." for row in doubts]
        if not doubts and any(row.role != "product" for row in rows):
            has_reactant = any(row.role == "reactant" for row in rows)
            reasons = ["The scarcest reactant may be a catalyst." if has_reactant else "No reactant is named."]
        return Balance(rows, gaps=tuple(reasons))
    totals = total_amounts([row for row in rows if row.role != "product"])
    basis = totals[_identity(limiting)]
    balanced = [replace(_balanced(row, basis, totals), limiting=row is limiting) for row in rows]
    product = next((row for row in rows if row.role == "product"), None)
    if product and (made := product.quantities.millimoles):
        return Balance(balanced, 100 * made.value * limiting.coefficient / basis)
    if not product:
        return Balance(balanced)
    name = "the product" if product.name == UNNAMED else product.name
    return Balance(balanced, gaps=(f"The amount of {name} is missing: {why_uncounted(product)}.",))
