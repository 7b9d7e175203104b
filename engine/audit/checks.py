"""Every check of one reaction."""

from msgspec.structs import asdict, replace

from engine.annotation.annotate import Entry
from engine.annotation.grades import is_diluted, may_be_shorthand
from engine.audit.amounts import check_amount, check_yield
from engine.audit.masses import check_formulas, check_ions, check_tabled_ions
from engine.chemistry.profiles import profile
from engine.document import Check, Participant, Quantities, Reaction
from engine.spans import Span


def _check_amount(entry: Entry, row: Participant) -> Check | None:
    stated = {name: quantity for name, quantity in asdict(row.quantities).items() if quantity and quantity.span}
    stated = {name: quantity for name, quantity in stated.items() if not quantity.inherited}
    if "millimoles" not in stated:
        return None
    owners = (found for found in entry.substances if found.span.holds(row.span) and row.role != "product")
    return check_amount(
        replace(row, quantities=Quantities(**stated)),
        is_diluted=any(is_diluted(entry.wording, substance) for substance in owners),
        may_be_shorthand=may_be_shorthand(entry.wording, row.span),
    )


def _is_inherited(row: Participant) -> bool:
    return any(amount and amount.inherited for amount in (row.quantities.millimoles, row.quantities.grams))


def _check_data(entry: Entry, reaction: Reaction) -> list[Check]:
    products = reaction.playing("product")
    if len(products) != 1 or not (found := profile(products[0].smiles)):
        return []
    if row := entry.wording["table_row"].at(entry.start):
        return check_tabled_ions(entry.wording, row, found)
    obtained = (substance.start for substance in entry.within(reaction.span) if substance.cue == "obtained")
    span = Span(next(obtained, reaction.span.start), reaction.span.end)
    return [*check_formulas(entry.wording, span, found), *check_ions(entry.wording, span, found)]


def audited(entry: Entry, reaction: Reaction) -> Reaction:
    rows = list(reaction.participants)
    checks = [_check_amount(entry, row) for row in rows]
    # An entry may have been run on another scale than the procedure that it follows.
    if not any(row.limiting and _is_inherited(row) for row in rows):
        checks.append(check_yield(rows, has_other_basis=entry.wording.has("other_basis", *reaction.span)))
    return replace(reaction, checks=(*filter(None, checks), *_check_data(entry, reaction)))
