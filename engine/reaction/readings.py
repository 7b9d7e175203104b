"""A step on its way to being a reaction."""

from dataclasses import dataclass, field

from engine.annotation.annotate import Entry
from engine.annotation.citations import Citation
from engine.document import Condition, Participant
from engine.spans import Span


@dataclass(eq=False)
class Reading:
    """What one step's own text says."""

    entry: Entry
    span: Span
    rows: list[Participant]
    conditions: list[Condition] = field(default_factory=list)
    citation: Citation | None = None
    failed: bool = False
    template: bool = False
    asides: list[Span] = field(default_factory=list)  # the brackets after its inputs

    @property
    def products(self) -> list[Participant]:
        return [row for row in self.rows if row.role == "product"]

    @property
    def inputs(self) -> list[Participant]:
        return [row for row in self.rows if row.role != "product"]

    @property
    def prose(self) -> bool:
        return self.entry.is_prose

    @property
    def work_up(self) -> tuple[Span, ...]:
        parts = (part.span for part in self.entry.sections if part.kind == "work_up" and part.span.overlaps(self.span))
        return tuple(Span(max(start, self.span.start), min(end, self.span.end)) for start, end in parts)
