"""The reagent table and the checks, as HTML."""

import math
from collections.abc import Callable
from functools import partial
from html import escape

from engine.chemistry import units
from engine.document import Participant, Quantity, Reaction
from engine.render.reaction.scheme import inherited_html, name_html, outcome_words
from engine.spans import Span

_GAP = '<td class="gap" title="Not stated, and cannot be computed">–</td>'
_INHERITED_LEGEND = (
    ' What is <span class="inherited">underlined with dots</span> comes from the procedure that it follows.'
)
_LOOKED_UP_LEGEND = " † This density was looked up."
_SMALL_LOADING = 0.25
_USES = {
    "solvent": "Reactant and solvent",
    "reagent": "Reactant",
    "electrolyte": "Electrolyte",
    "internal_standard": "Internal standard",
}
_HEADINGS = ("Compound", "Role", "MW (g/mol)", "Mass", "Volume", "Conc. or density", "Amount", "Equiv.", "Yield")


def _written(quantity: Quantity, unit: str, scale: float = 1.0) -> str:
    """A value that was read keeps the digits that its author gave; one that was computed gets three."""
    value = quantity.value * scale
    if quantity.looked_up:
        return f"{value:.4g}{unit}"
    if quantity.span and quantity.rounding > 0:
        places = math.ceil(-math.log10(2 * quantity.rounding * scale) - 1e-9)
    else:
        places = 2 - math.floor(math.log10(value)) if value > 0 else 0
    ends = (quantity.low * scale, quantity.high * scale) if quantity.low and quantity.high else (value,)
    return "–".join(f"{end:.{max(places, 0)}f}" for end in ends) + unit


def mass_words(grams: Quantity) -> str:
    if grams.value >= 1000:
        return _written(grams, " kg", units.factor("gram", "kilogram"))
    is_small = grams.value < 0.1 or (grams.value < 1 and grams.rounding < 0.001)
    return _written(grams, " mg", units.factor("gram", "milligram")) if is_small else _written(grams, " g")


def volume_words(millilitres: Quantity) -> str:
    if millilitres.value >= 1000:
        return _written(millilitres, " L", units.factor("milliliter", "liter"))
    if millilitres.value >= 0.1:
        return _written(millilitres, " mL")
    return _written(millilitres, " μL", units.factor("milliliter", "microliter"))


def _amount(millimoles: Quantity) -> str:
    if millimoles.value >= 1000:
        return _written(millimoles, " mol", units.factor("millimole", "mole"))
    return _written(millimoles, " mmol")


def _equivalents(equivalents: Quantity) -> str:
    if equivalents.value <= _SMALL_LOADING:
        return f"{float(f'{100 * equivalents.value:.{3 if equivalents.span else 2}g}'):g} mol%"
    return _written(equivalents, "") if equivalents.low else f"{equivalents.value:.2f}"


def _part_of(millilitres: Quantity) -> str:
    return f"of {volume_words(millilitres)}"


def _role(row: Participant) -> str:
    role = _USES.get(row.use or "", row.role.capitalize())
    return role + f" ×{row.coefficient:g}" * (row.coefficient > 1) + " <b>limiting</b>" * row.limiting


def _remarks(row: Participant) -> str:
    remarks = [f"in {row.medium}"] if row.medium else [f"as the {row.salt} salt"] if row.salt else []
    remarks += filter(None, map(outcome_words, row.outcomes))
    remarks += [f"corrected: {', '.join(row.corrected)}"] * bool(row.corrected)
    return f" <small>{escape('; '.join(remarks))}</small>" if remarks else ""


def _in(unit: str) -> Callable[[Quantity], str]:
    return partial(_written, unit=unit)


def _rounded(template: str) -> Callable[[Quantity], str]:
    return lambda quantity: template.format(quantity.value)


def _value(quantity: Quantity, write: Callable[[Quantity], str], flagged: set[Span]) -> str:
    if quantity.inherited:
        return inherited_html(write(quantity), is_inherited=True)
    if quantity.looked_up:
        return f'<em class="computed" title="Looked up in a table">{write(quantity)}†</em>'
    if quantity.span is None:
        return f'<em class="computed" title="Computed">{write(quantity)}</em>'
    if quantity.span in flagged:
        return f'<span class="flagged" title="Does not agree; see the checks">{write(quantity)}</span>'
    return f'<span title="Read from the text">{write(quantity)}</span>'


def _row(reaction: Reaction, row: Participant, flagged: set[Span]) -> str:
    def cell(*choices: tuple[Quantity | None, Callable[[Quantity], str]]) -> str:
        values = [_value(quantity, write, flagged) for quantity, write in choices if quantity]
        return f"<td>{' · '.join(values)}</td>" if values else _GAP

    given, is_product = row.quantities, row.role == "product"
    is_first_product = is_product and row is reaction.playing("product")[0]
    computed_yield = Quantity(reaction.computed_yield) if is_first_product and reaction.computed_yield else None
    cells = (
        f'<th scope="row">{inherited_html(name_html(row), row.inherited)}{_remarks(row)}</th>',
        f"<td>{_role(row)}</td>",
        cell((Quantity(row.molecular_weight) if row.molecular_weight else None, _rounded("{:.2f}"))),
        cell((given.grams, mass_words), (given.parts, _in(" parts")), (given.weights, _in(" wt"))),
        cell((given.millilitres, volume_words), (given.mixture_millilitres, _part_of), (given.volumes, _in(" vol"))),
        cell(
            (given.molarity, _in(" M")),
            (given.normality, _in(" N")),
            (None if is_product else given.percent, _in("%")),
            (given.purity, _in("% pure")),
            (given.density, _in(" g/mL")),
        ),
        cell((given.millimoles, _amount)),
        cell((given.equivalents, _equivalents)),
        cell((given.percent, _in("%")), (computed_yield, _rounded("{:.0f}%"))) if is_product else "<td></td>",
    )
    return f'<tr class="{row.role}">{"".join(cells)}</tr>'


def table_html(reaction: Reaction) -> str:
    flagged = {check.span for check in reaction.checks if not check.agrees}
    roles = ("reactant", "reagent", "catalyst", "solvent", "product")
    rows = sorted(reaction.participants, key=lambda row: (roles.index(row.role), not row.limiting))
    is_looked_up = any(row.quantities.density and row.quantities.density.looked_up for row in rows)
    gaps = "".join(f'<p class="legend">{escape(gap)}</p>' for gap in reaction.gaps)
    head = "".join(f'<th scope="col">{heading}</th>' for heading in _HEADINGS)
    body = "".join(_row(reaction, row, flagged) for row in rows)
    return (
        f'<div class="reagents"><table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>'
        '<p class="legend">Upright values were read from the text, <em class="computed">italic ones computed</em>. '
        f"A dash is a gap.{_LOOKED_UP_LEGEND * is_looked_up}{_INHERITED_LEGEND * bool(reaction.follows)}</p>{gaps}"
    )
