"""Every check of a document, each given to the reaction in whose text it falls."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import asdict, replace

from engine.annotation.annotate import Entry
from engine.annotation.grades import is_diluted, may_be_shorthand
from engine.audit.across_entries import check_duplicates, check_labels, check_weights
from engine.audit.amounts import check_amount
from engine.audit.data import check_data, reported_formula
from engine.audit.equivalents import check_equivalents
from engine.audit.masses import check_masses, forms_of
from engine.audit.percent_yields import check_yield
from engine.audit.structures import check_structures
from engine.characterisation.masses import read_tabled_masses
from engine.characterisation.records import DataSet
from engine.chemistry.formulas import average_mass, has_odd_electron
from engine.chemistry.profiles import profile
from engine.document import Check, Drawing, Participant, Quantities, Reaction
from engine.reaction.amounts import complete
from engine.reaction.stoichiometry import balance
from engine.spans import Span, SpanIndex

_BESIDE = 70  # characters from a yield within which the text may say how it was reckoned


class Audit(NamedTuple):
    reactions: tuple[Reaction, ...]
    others: tuple[Check, ...]  # of data that belongs to no reaction


def _check_amount(entry: Entry, row: Participant, *, is_diluted: bool) -> Check | None:
    stated = {name: quantity for name, quantity in asdict(row.quantities).items() if quantity and quantity.span}
    stated = {name: quantity for name, quantity in stated.items() if not quantity.inherited}
    if "millimoles" not in stated:
        return None
    is_shorthand = may_be_shorthand(entry.wording, row.span)
    return check_amount(
        replace(row, quantities=Quantities(**stated)), is_diluted=is_diluted, may_be_shorthand=is_shorthand
    )


def _weighed_by_formula(reaction: Reaction, weights: Mapping[Span, float]) -> Reaction:
    """With the weight that its data gives a product that has no structure."""
    product = next(iter(reaction.playing("product")), None)
    if not product or product.molecular_weight or product.span not in weights:
        return reaction
    weighed = complete(replace(product, molecular_weight=weights[product.span]), is_diluted=False)
    rows, computed, _ = balance([weighed if row is product else row for row in reaction.participants])
    return replace(reaction, participants=tuple(rows), computed_yield=computed)


def _check_yield(entry: Entry, reaction: Reaction) -> Check | None:
    # An entry may have been run on another scale than the procedure that it follows, unless an amount of its own
    # shows otherwise.
    amounts = (
        q for row in reaction.participants if row.limiting for q in (row.quantities.millimoles, row.quantities.grams)
    )
    product = next(iter(reaction.playing("product")), None)
    own_amounts = (row.quantities.millimoles for row in reaction.playing("reactant"))
    is_scale_shown = any(amount and amount.span and not amount.inherited for amount in own_amounts)
    if not product or (any(amount and amount.inherited for amount in amounts) and not is_scale_shown):
        return None
    given, wording = product.quantities, entry.wording
    place = next((q.span for q in (given.percent, given.grams) if q and q.span), product.span)
    beside = max(reaction.span.start, place.start - _BESIDE), place.end + _BESIDE
    own = [outcome for outcome in product.outcomes if outcome.span == place]
    is_other = any(outcome.steps is not None or outcome.basis not in (None, "isolated", "crude") for outcome in own)
    is_other = is_other or wording.has("other_basis", *beside) or wording.has("part_of_it", *reaction.span)
    is_crude = any(wording.has(kind, *beside) for kind in ("crude", "quantitative", "unpurified"))
    is_crude = is_crude or not wording.has("purify", *reaction.span)
    if any(row.limiting for row in reaction.participants):
        return check_yield(reaction, has_other_basis=is_other or bool(given.purity), is_crude=is_crude)
    # A reactant of unknown amount may be scarcer, which would only raise the yield.
    counted = [row for row in reaction.participants if row.role != "reactant" or _is_counted_here(row)]
    rows, computed, _ = balance(counted)
    is_higher = bool(computed and given.percent and given.percent.value > computed)
    least = replace(reaction, participants=tuple(rows), computed_yield=computed)
    return check_yield(least, has_other_basis=is_other or is_higher or bool(given.purity), is_crude=is_crude)


def _is_counted_here(row: Participant) -> bool:
    given = row.quantities
    return bool(given.millimoles) and not (
        row.inherited or row.use or any(q and q.inherited for q in asdict(given).values())
    )


def _of_reaction(
    entry: Entry, reaction: Reaction, drawing: Drawing | None, weights: Mapping[Span, float]
) -> Iterator[Check | None]:
    rows = list(reaction.participants)
    weighed = (found for found in entry.within(reaction.span) if found.quantities and not found.cue)
    diluted = {found.chemical.span for found in weighed if is_diluted(entry.wording, found)}
    amounts = {row.span: _check_amount(entry, row, is_diluted=row.span in diluted) for row in rows}
    yield from amounts.values()
    yield from check_equivalents(rows, diluted)
    yield _check_yield(entry, _weighed_by_formula(reaction, weights))
    yield from check_structures(reaction, entry, drawing)
    products = reaction.playing("product")
    if (row := entry.wording["table_row"].at(entry.start)) and products and (found := profile(products[0].smiles)):
        for report in read_tabled_masses(entry.wording, row):
            yield from check_masses(report, forms_of(found))


def _said_once(checks: list[Check], reaction: Reaction) -> tuple[Check, ...]:
    """Where the structure is in doubt, so is every sum that uses its weight."""
    if not any(check.message.startswith("The name and the data") for check in checks):
        return tuple(checks)
    own = {q.span for row in reaction.playing("product") for q in (row.quantities.millimoles,) if q}
    return tuple(check for check in checks if check.agrees or not (check.kind == "yield" or check.span in own))


def audit(
    entries: Sequence[Entry], reactions: Sequence[Reaction], data: Sequence[DataSet], drawings: Mapping[Span, Drawing]
) -> Audit:
    """`drawings` are those of the entries. One shows what its entry's last step makes."""
    by_step: dict[Span | None, list[Check]] = defaultdict(list)
    places, steps = SpanIndex(entries), SpanIndex(reaction.span for reaction in reactions)
    formulas = (
        (found.product, reported_formula(found.measurements))
        for found in data
        if found.product and not found.product.smiles
    )
    weights = {
        product.span: round(average_mass(formula), 2)
        for product, formula in formulas
        if formula and not has_odd_electron(formula)
    }
    for reaction in reactions:
        if entry := places.at(reaction.span.start):
            drawing = drawings.get(entry.span) if reaction.span.end == entry.end else None
            by_step[reaction.span] += filter(None, _of_reaction(entry, reaction, drawing, weights))
    text = entries[0].wording.text if entries else ""
    of_data = (check for found in data for check in check_data(found))
    for check in (
        *of_data,
        *check_labels(reactions, text),
        *check_duplicates(data),
        *check_weights(reactions, weights),
    ):
        by_step[steps.at(check.span.start)].append(check)
    audited = (replace(reaction, checks=_said_once(by_step[reaction.span], reaction)) for reaction in reactions)
    return Audit(tuple(audited), tuple(by_step[None]))
