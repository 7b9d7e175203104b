"""Stated amounts and yields against those that the masses imply. A doubt that can be explained is not flagged."""

from engine.chemistry import units
from engine.chemistry.formulas import ADDENDS, average_mass
from engine.chemistry.profiles import profile
from engine.document import Check, Participant, Quantity
from engine.reaction.stoichiometry import total_amounts

_SLACK = 0.06  # beyond rounding: authors allow for purity, and truncate, without saying so
_SALT_SLACK = 0.015
_YIELD_POINTS = 5.5


def figure(value: float) -> str:
    """Three significant figures, with no exponent."""
    return f"{value:.0f}" if value >= 999.5 else f"{float(f'{value:.3g}'):.12f}".rstrip("0").rstrip(".")


def _mass(grams: float) -> str:
    return f"{figure(grams)} g" if grams >= 1 else f"{figure(grams * units.factor('gram', 'milligram'))} mg"


def _doubt(*quantities: Quantity) -> float:
    """How far rounding can move a product or ratio of these. "1 g" is taken to be weighed better than it is written."""
    return sum(min(quantity.rounding / quantity.value, 0.35 if quantity.rounding else 0) for quantity in quantities)


def _is_near(one: float, other: float, doubt: float) -> bool:
    return abs(one - other) <= doubt * max(one, other)


def _other_forms(row: Participant) -> dict[str, float]:
    """Molecular weights of the salts, hydrates and free forms that an author may have weighed under this name."""
    found = profile(row.smiles)
    if found is None or row.molecular_weight is None:
        return {}
    forms = {"the compound without its salt or water": average_mass(found.parent_formula)}
    if len(found.formula) == 1:
        forms["counted as atoms"] = row.molecular_weight / found.formula.total()
    is_basic = found.parent_formula["N"] > 0 and found.parent_formula["C"] > 1
    for name, formula in ADDENDS.items():
        is_salt = found.formula != found.parent_formula
        counts = (range(1, 13) if is_salt else (1, 2)) if name == "water" else (1, 2) if is_basic else ()
        for count in counts:
            forms[f"a form with {count} {name}"] = row.molecular_weight + count * average_mass(formula)
    return forms


def _check_solution(row: Participant, volume: Quantity, molarity: Quantity, stated: Quantity) -> Check:
    computed = units.millimoles_in_solution(volume.value, molarity.value)
    message = (
        f"{figure(volume.value)} mL of {figure(molarity.value)} M {row.name} is {figure(computed)} mmol; "
        f"the text says {figure(stated.value)} mmol."
    )
    return Check(
        "amount", _is_near(computed, stated.value, _SLACK + _doubt(volume, stated)), message, stated.span or row.span
    )


def check_amount(row: Participant, *, is_diluted: bool, may_be_shorthand: bool) -> Check | None:
    """For a row that holds only what was read. A shorthand name, as in "the pyridine 4", hides a heavier compound."""
    given = row.quantities
    stated = given.millimoles
    if stated and given.millilitres and given.molarity:
        return _check_solution(row, given.millilitres, given.molarity, stated)
    if not stated or not given.grams or not row.molecular_weight or given.molarity or given.normality:
        return None
    neat = units.millimoles_in_mass(given.grams.value, row.molecular_weight)
    rounding = _doubt(given.grams, stated)
    place = stated.span or row.span

    def result(agrees: bool, computed: float, remark: str = "") -> Check:
        assert given.grams and row.molecular_weight
        weighed = f"{_mass(given.grams.value)} of {row.name} ({row.molecular_weight:.2f} g/mol)"
        return Check(
            "amount",
            agrees,
            f"{weighed} is {figure(computed)} mmol{remark}; the text says {figure(stated.value)} mmol.",
            place,
        )

    if _is_near(neat, stated.value, _SLACK + rounding):
        return result(True, neat)
    if given.percent and row.role != "product":
        active = neat * given.percent.value / 100
        return result(
            _is_near(active, stated.value, 2 * _SLACK + rounding), active, f" at {figure(given.percent.value)}%"
        )
    if is_diluted and stated.value < neat:
        return None
    if may_be_shorthand and neat > 1.3 * stated.value:
        return None
    for form, weight in _other_forms(row).items():
        computed = units.millimoles_in_mass(given.grams.value, weight)
        if _is_near(computed, stated.value, _SALT_SLACK + min(rounding, 0.03)):
            return result(True, computed, f" if it is {form}")
    return result(False, neat)


def _is_at_odds(row: Participant) -> bool:
    """Whether its mass and amount are so far apart that neither can be a yield's basis."""
    grams, stated = row.quantities.grams, row.quantities.millimoles
    if not grams or not stated or not row.molecular_weight:
        return False
    return not _is_near(units.millimoles_in_mass(grams.value, row.molecular_weight), stated.value, 0.45)


def check_yield(rows: list[Participant], *, has_other_basis: bool) -> Check | None:
    """The first product's stated yield against its mass and the limiting reagent."""
    product = next((row for row in rows if row.role == "product"), None)
    limiting = next((row for row in rows if row.limiting), None)
    if not product or not limiting or not limiting.quantities.millimoles:
        return None
    stated, made = product.quantities.percent, product.quantities.millimoles
    if not stated or not made:
        return None
    inputs = [row for row in rows if row.role in ("reactant", "reagent")]
    totals = total_amounts(inputs)
    basis = totals[limiting.smiles or limiting.name]
    computed = 100 * made.value / basis
    doubt = _SLACK / 2 + _doubt(made, limiting.quantities.millimoles)

    def fits(percent: float) -> bool:
        return abs(percent - stated.value) <= _YIELD_POINTS or _is_near(percent, stated.value, doubt)

    def result(agrees: bool, remark: str = "") -> Check:
        message = (
            f"{figure(made.value)} mmol of product from {figure(basis)} mmol of {limiting.name} is {computed:.0f}%; "
            f"the text says {figure(stated.value)}%{remark}."
        )
        return Check("yield", agrees, message, stated.span or product.span)

    if fits(computed):
        return result(True)
    if _is_at_odds(limiting) or has_other_basis or (stated.value >= 98 and computed > stated.value):
        return None
    for row in inputs:
        amount, grams = totals.get(row.smiles or row.name), row.quantities.grams
        weighed = (
            units.millimoles_in_mass(grams.value, row.molecular_weight) if grams and row.molecular_weight else None
        )
        if any(other and fits(100 * made.value / other) for other in (amount, weighed)) and row.role == "reactant":
            return result(True, f", which fits a yield reckoned on {'the mass of ' * (row is limiting)}{row.name}")
        if amount and amount < basis and fits(100 * made.value / amount):
            return result(True, f", which fits a yield reckoned on {row.name}")
    made_of, source = profile(product.smiles), profile(limiting.smiles)
    if made_of and source and made_of.formula["C"] >= 2 * source.parent_formula["C"] and fits(2 * computed):
        return result(True, ", which fits two molecules of it for each of product")
    if grams := product.quantities.grams:
        for form, weight in _other_forms(product).items():
            percent = 100 * units.millimoles_in_mass(grams.value, weight) / basis
            if abs(percent - stated.value) <= 1 and "water" not in form.removesuffix("salt or water"):
                return result(True, f", which fits {form}")
    return result(False)
