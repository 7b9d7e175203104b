"""The reagent table and the checks, as HTML."""

from collections.abc import Callable
from html import escape

from engine.reaction import units
from engine.reaction.checks import figure, mass
from engine.reaction.records import Check, Participant, Quantity, Reaction
from engine.render.scheme import name_html
from engine.spans import Span

_GAP = '<td class="gap" title="Not stated, and cannot be computed">–</td>'
_HEADINGS = ("Compound", "Role", "MW (g/mol)", "Mass", "Volume", "Conc.", "Amount", "Equiv.", "Yield")
_CHECK_NAMES = {"amount": "Amount", "yield": "Yield", "formula": "Formula", "ion": "Ion"}


def _volume(millilitres: float) -> str:
    if millilitres >= 0.1:
        return f"{figure(millilitres)} mL"
    return f"{figure(millilitres * units.factor('milliliter', 'microliter'))} μL"


def _in(unit: str) -> Callable[[float], str]:
    return lambda value: f"{figure(value)}{unit}"


def _value(quantity: Quantity, write: Callable[[float], str], flagged: set[Span]) -> str:
    if quantity.span is None:
        return f'<em class="computed" title="Computed">{write(quantity.value)}</em>'
    if quantity.span in flagged:
        return f'<span class="flagged" title="Does not agree; see the checks">{write(quantity.value)}</span>'
    return f'<span title="Read from the text">{write(quantity.value)}</span>'


def _row(reaction: Reaction, row: Participant, flagged: set[Span]) -> str:
    def cell(*choices: tuple[Quantity | None, Callable[[float], str]]) -> str:
        values = [_value(quantity, write, flagged) for quantity, write in choices if quantity]
        return f"<td>{' · '.join(values)}</td>" if values else _GAP

    given, is_product = row.quantities, row.role == "product"
    is_first_product = is_product and row is reaction.playing("product")[0]
    computed_yield = Quantity(reaction.computed_yield) if is_first_product and reaction.computed_yield else None
    cells = (
        f'<th scope="row">{name_html(row)}</th>',
        f"<td>{row.role.capitalize()}{' <b>limiting</b>' * row.limiting}</td>",
        cell((Quantity(row.molecular_weight) if row.molecular_weight else None, "{:.2f}".format)),
        cell((given.grams, mass), (given.parts, _in(" parts"))),
        cell((given.millilitres, _volume)),
        cell(
            (given.molarity, _in(" M")), (given.normality, _in(" N")), (None if is_product else given.percent, _in("%"))
        ),
        cell((given.millimoles, _in(" mmol"))),
        cell((given.equivalents, lambda value: f"{value:.2f}" if value >= 0.01 else figure(value))),
        cell((given.percent, _in("%")), (computed_yield, "{:.0f}%".format)) if is_product else "<td></td>",
    )
    return f'<tr class="{row.role}">{"".join(cells)}</tr>'


def table_html(reaction: Reaction) -> str:
    flagged = {check.span for check in reaction.checks if not check.agrees}
    roles = ("reactant", "reagent", "catalyst", "solvent", "product")
    rows = sorted(reaction.participants, key=lambda row: (roles.index(row.role), not row.limiting))
    head = "".join(f'<th scope="col">{heading}</th>' for heading in _HEADINGS)
    body = "".join(_row(reaction, row, flagged) for row in rows)
    return (
        f'<div class="reagents"><table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>'
        '<p class="legend">Upright values were read from the text, <em class="computed">italic ones computed</em>. '
        "A dash is a gap.</p>"
    )


def _list(checks: list[Check], style: str, verdict: str) -> str:
    items = "".join(
        f"<li><b>{_CHECK_NAMES[check.kind]} {verdict}.</b> {escape(check.message)}</li>" for check in checks
    )
    return f'<ul class="{style}">{items}</ul>' if checks else ""


def flags_html(reaction: Reaction) -> str:
    return _list([check for check in reaction.checks if not check.agrees], "flags", "does not agree")


def agreements_html(reaction: Reaction) -> str:
    agreeing = [check for check in reaction.checks if check.agrees]
    if not reaction.checks:
        return '<p class="legend">The text gives no pair of numbers that can be checked against each other.</p>'
    if not agreeing:
        return ""
    summary = "1 check agrees" if len(agreeing) == 1 else f"{len(agreeing)} checks agree"
    return f"<details><summary>{summary}</summary>{_list(agreeing, 'agreements', 'agrees')}</details>"
