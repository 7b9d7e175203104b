"""A stated yield against the product's mass and the limiting reagent."""

from collections.abc import Iterator

from engine.audit.amounts import doubt, figure, is_near, other_forms
from engine.chemistry import units
from engine.chemistry.profiles import profile, same_compound
from engine.document import Check, Participant, Reaction
from engine.reaction.stoichiometry import total_amounts

_POINTS = 5.5
_SLACK = 0.03
_HIGHEST = 106  # beyond rounding; solvent in a dried sample explains no more


def _is_at_odds(row: Participant) -> bool:
    """Whether its mass and amount are so far apart that neither can be a yield's basis. That has its own check."""
    grams, stated = row.quantities.grams, row.quantities.millimoles
    if not (grams and grams.span and stated and row.molecular_weight) or (
        row.quantities.percent and row.role != "product"
    ):
        return False
    return not is_near(
        units.millimoles_in_mass(grams.value, row.molecular_weight), stated.value, 0.06 + doubt(grams, stated)
    )


def _assumptions(
    reaction: Reaction, product: Participant, limiting: Participant, computed: float
) -> Iterator[tuple[str, float, float]]:
    """Each with the yield that it would give, and the points by which that may miss."""
    inputs = reaction.playing("reactant", "reagent")
    totals = total_amounts(inputs)
    basis = totals[limiting.smiles or limiting.name] / limiting.coefficient
    for row in inputs:
        if (amount := totals.get(row.smiles or row.name)) and amount < basis:
            yield f"{row.name} limits the reaction", computed * basis / amount, 2
    made_of, source = profile(product.smiles), profile(limiting.smiles)
    if (
        made_of
        and (not source or made_of.formula["C"] >= 2 * source.parent_formula["C"] > 0)
        and limiting.coefficient == 1
    ):
        yield f"two molecules of {limiting.name} give one of the product", 2 * computed, 2
    for form, weight in other_forms(product).items() if product.molecular_weight else ():
        if (product.molecular_weight and not form.endswith(" water")) or "without" in form:
            yield form, computed * (product.molecular_weight or weight) / weight, 1


def check_yield(reaction: Reaction, *, has_other_basis: bool, is_crude: bool) -> Check | None:
    """Of the first product. With `has_other_basis`, the text says that the yield is reckoned some other way."""
    product = next(iter(reaction.playing("product")), None)
    limiting = next((row for row in reaction.participants if row.limiting), None)
    computed = reaction.computed_yield
    if not (
        product and limiting and computed and limiting.quantities.millimoles and (made := product.quantities.millimoles)
    ):
        return None
    stated, rounding = product.quantities.percent, doubt(made, limiting.quantities.millimoles)
    is_too_high = computed > _HIGHEST * (1 + rounding) or (stated is not None and stated.value > _HIGHEST)
    is_close = stated and (
        abs(computed - stated.value) <= _POINTS or is_near(computed, stated.value, _SLACK + rounding)
    )
    if not (is_close and not is_too_high) and (_is_at_odds(limiting) or _is_at_odds(product)):
        return None
    # The reactant that limits may be one that was not read; and a separation has no yield to speak of.
    is_separation = (
        same_compound(limiting.smiles, product.smiles) and limiting.molecular_weight == product.molecular_weight
    )
    if not (is_close and not is_too_high) and (reaction.incomplete or is_separation):
        return None
    if not is_too_high and (not stated or (has_other_basis and not is_close)):
        return None
    basis = 100 * made.value * limiting.coefficient / computed
    each = f", at {limiting.coefficient:g} for each," if limiting.coefficient > 1 else ""
    said = f"; the text says {figure(stated.value)}%" if stated else ", which cannot be"
    message = (
        f"{figure(made.value)} mmol of product from {figure(basis)} mmol "
        f"of {limiting.name}{each} is {computed:.0f}%{said}."
    )
    place = (stated.span if stated else product.quantities.grams and product.quantities.grams.span) or product.span
    if is_close and not is_too_high:
        return Check("yield", True, message, place)
    fitting = (
        f"{assumption}, which gives {percent:.0f}%"
        for assumption, percent, points in _assumptions(reaction, product, limiting, computed)
        if stated and abs(percent - stated.value) <= points and percent <= _HIGHEST
    )
    is_wet = is_crude and is_too_high and (not stated or 98 <= stated.value <= 100) and computed < 150
    return Check(
        "yield",
        False,
        message,
        place,
        next(fitting, "the crude material holds solvent or impurities" if is_wet else None),
    )
