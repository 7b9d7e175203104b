"""Reads the roles and quantities that a user has typed."""

from collections.abc import Sequence
from typing import get_args

from msgspec.structs import replace

from engine.annotation.layout import read_layout
from engine.document import Correction, Part, Quantities, Quantity
from engine.errors import ChemLensError
from engine.reaction.edits import RowEdits
from engine.spans import Span
from engine.text.cleaning import clean

_LONGEST = 200


def read_quantities(typed: str, place: Span) -> dict[str, Quantity]:
    """Such as "250 mg, 1.2 mmol". They count as read at `place`."""
    amounts = list(read_layout(clean(typed[:_LONGEST]).text)["amount"])
    found = {amount.field: amount.quantity(commas_are_decimal=None) for amount in amounts}
    if not found or not all(quantity and field in Quantities.__struct_fields__ for field, quantity in found.items()):
        raise ChemLensError(
            f'"{typed[:60]}" is not a quantity that can be read in only one way; give a number and a unit, '
            "such as 250 mg, 1.5 mL, 2.0 mmol, 1.2 equiv or 0.95 g/mL."
        )
    return {field: replace(quantity, span=place) for field, quantity in found.items() if quantity}


def row_edits(corrections: Sequence[Correction]) -> RowEdits:
    parts: dict[str | None, Part] = {part: part for part in get_args(Part)}
    edits = RowEdits({}, {})
    for edit in corrections:
        if edit.action == "quantity":
            edits.quantities.setdefault(edit.span, {}).update(read_quantities(edit.value or "", edit.span))
        elif edit.action == "role":
            if edit.value not in parts:
                raise ChemLensError(f"There is no role {edit.value!r}; choose one of {', '.join(get_args(Part))}.")
            edits.roles[edit.span] = parts[edit.value]
    return edits
