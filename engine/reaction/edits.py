"""The roles and quantities that a user has set in reagent tables, by the span of each row's name."""

from typing import NamedTuple

from msgspec.structs import replace

from engine.document import Part, Participant, Quantity
from engine.spans import Span


class RowEdits(NamedTuple):
    roles: dict[Span, Part]
    quantities: dict[Span, dict[str, Quantity]]

    def with_role(self, row: Participant) -> Participant:
        if row.span not in self.roles:
            return row
        return replace(row, role=self.roles[row.span], use=None, corrected=tuple(sorted({*row.corrected, "role"})))

    def apply(self, row: Participant) -> Participant:
        """To a row that holds only what was read, so that all that is computed follows."""
        if given := self.quantities.get(row.span):
            row = replace(row, quantities=replace(row.quantities, **given), corrected=tuple(sorted(given)))
        return self.with_role(row)


NO_EDITS = RowEdits({}, {})
