"""A row's stated amount against its mass or volume."""

from engine.chemistry import units
from engine.chemistry.formulas import ADDENDS, average_mass
from engine.chemistry.groups import has_group
from engine.chemistry.molecules import parse
from engine.chemistry.profiles import profile
from engine.document import Check, Participant, Quantity
from engine.reaction.amounts import density_of, molarity_of

_SLACK = 0.06  # beyond rounding: authors allow for purity, and truncate, without saying so
_SALT_SLACK = 0.01
_VOLUME_SLACK = 0.1  # syringes are read roughly, and densities vary with temperature


def figure(value: float) -> str:
    """Three significant figures, with no exponent."""
    return f"{value:.0f}" if value >= 999.5 else f"{float(f'{value:.3g}'):.12f}".rstrip("0").rstrip(".")


def mass(grams: float) -> str:
    return f"{figure(grams)} g" if grams >= 1 else f"{figure(grams * units.factor('gram', 'milligram'))} mg"


def doubt(*quantities: Quantity) -> float:
    """How far rounding can move a product or ratio of these. "1 g" is taken to be weighed better than it is written."""
    return sum(min(quantity.rounding / quantity.value, 0.35 if quantity.rounding else 0) for quantity in quantities)


def is_near(one: float, other: float, slack: float) -> bool:
    return abs(one - other) <= slack * max(one, other)


def other_forms(row: Participant) -> dict[str, float]:
    """Molecular weights of the salts, hydrates and free forms that an author may have weighed under this name."""
    found = profile(row.smiles)
    if found is None or row.molecular_weight is None:
        return {}
    forms = {"what was weighed is the compound without its salt or water": average_mass(found.parent_formula)}
    molecule = parse(found.skeleton)
    is_basic = molecule is not None and has_group(molecule, "basic_nitrogen")
    for name, formula in ADDENDS.items():
        is_salt = found.formula != found.parent_formula
        counts = (range(1, 11) if is_salt else (1,)) if name == "water" else (1, 2) if is_basic else ()
        for count in counts:
            forms[f"what was weighed is a form with {count} {name}"] = row.molecular_weight + count * average_mass(
                formula
            )
    return forms


def _check_solution(row: Participant, volume: Quantity, molarity: Quantity, stated: Quantity) -> Check:
    computed = units.millimoles_in_solution(volume.value, molarity.value)
    message = (
        f"{figure(volume.value)} mL of {figure(molarity.value)} M {row.name} is {figure(computed)} mmol; "
        f"the text says {figure(stated.value)} mmol."
    )
    return Check(
        "amount", is_near(computed, stated.value, _SLACK + doubt(volume, stated)), message, stated.span or row.span
    )


def _check_volume(row: Participant, stated: Quantity, *, is_diluted: bool) -> Check | None:
    volume = row.quantities.millilitres
    density = density_of(row, is_diluted=is_diluted) if volume and "solvent" not in (row.role, row.use) else None
    if not (volume and density and row.molecular_weight) or (row.quantities.percent and not density.span):
        return None
    strength = row.quantities.percent.value / 100 if row.quantities.percent else 1
    computed = units.millimoles_in_mass(volume.value * density.value * strength, row.molecular_weight)
    message = (
        f"{figure(volume.value)} mL of {row.name} ({figure(density.value)} g/mL{', looked up' * density.looked_up}; "
        f"{row.molecular_weight:.2f} g/mol) is {figure(computed)} mmol; the text says {figure(stated.value)} mmol."
    )
    agrees = is_near(computed, stated.value, _VOLUME_SLACK + doubt(volume, stated))
    return Check("volume", agrees, message, stated.span or row.span)


def check_amount(row: Participant, *, is_diluted: bool, may_be_shorthand: bool) -> Check | None:
    """For a row that holds only what was read. A shorthand name, as in "the pyridine 4", hides a heavier compound."""
    given = row.quantities
    stated = given.millimoles
    if stated and given.millilitres and (molarity := molarity_of(row)):
        return _check_solution(row, given.millilitres, molarity, stated)
    if not stated or not row.molecular_weight or given.molarity or given.normality:
        return None
    if not given.grams:
        return _check_volume(row, stated, is_diluted=is_diluted or may_be_shorthand)
    neat = units.millimoles_in_mass(given.grams.value, row.molecular_weight)
    rounding = doubt(given.grams, stated)
    place = stated.span or row.span

    def result(agrees: bool, computed: float, remark: str = "", assumption: str | None = None) -> Check:
        assert given.grams and row.molecular_weight
        weighed = f"{mass(given.grams.value)} of {row.name} ({row.molecular_weight:.2f} g/mol)"
        return Check(
            "amount",
            agrees,
            f"{weighed} is {figure(computed)} mmol{remark}; the text says {figure(stated.value)} mmol.",
            place,
            assumption,
        )

    if is_near(neat, stated.value, _SLACK + rounding):
        return result(True, neat)
    atoms = found.formula.total() if (found := profile(row.smiles)) and len(found.formula) == 1 else 1
    if atoms > 2 and is_near(neat * atoms, stated.value, _SLACK + rounding):  # the custom for sulfur and phosphorus
        return result(True, neat * atoms, " of atoms")
    if given.percent and row.role != "product":
        active = neat * given.percent.value / 100
        return result(
            is_near(active, stated.value, 2 * _SLACK + rounding), active, f" at {figure(given.percent.value)}%"
        )
    if is_diluted and stated.value < neat:
        return None
    if may_be_shorthand and neat > 1.3 * stated.value:
        return None
    for form, weight in other_forms(row).items():
        computed = units.millimoles_in_mass(given.grams.value, weight)
        if is_near(computed, stated.value, _SALT_SLACK + min(rounding, 0.01)):
            return result(False, neat, assumption=f"{form} ({weight:.2f} g/mol), which is {figure(computed)} mmol")
    return result(False, neat)
