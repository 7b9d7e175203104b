"""Material that a step takes over from the one before it without naming it: "this material", "the crude oil"."""

from msgspec.structs import replace

from engine.annotation.wording import Wording
from engine.document import UNNAMED, Participant, Quantities
from engine.reaction.readings import Reading
from engine.spans import Span


def _points_back(wording: Wording, row: Participant, *, is_same_entry: bool) -> bool:
    if row.smiles or row.labels or row.role != "reactant":
        return False
    if wording.after(row.span.end, "<brackets>? obtained|prepared? from|of|in <previous_step>|above"):
        return True
    lead = wording.before(row.span.start, "<this_material> _?") or wording.after(row.span.start, "the? <this_material>")
    is_definite = wording.after(row.span.start, "the? <derived>? <mixture>")
    if is_same_entry:
        return bool(lead or is_definite)
    return lead is not None and {"crude", "resulting"}.isdisjoint(wording.between(*lead))


def _unweighed_mention(reading: Reading) -> Span | None:
    """The word with which a step opens on the last product: "This was ...", "..., which was"."""
    wording, start = reading.entry.wording, reading.span.start
    is_clause = wording.word_after(start) in (",", "as", "which")
    which = wording.after(start, ",? as|a|an|<form>|_|-* ,? which") if is_clause else None
    lead = which or wording.after(start, ",|.? _? _? _? _? this")
    lead = lead or wording.after(start, ",|.? _? _? _? _? the above|crude|latter|product|residue|oil|solid|resulting")
    if not lead or not (which or reading.inputs):
        return None
    place = Span(lead.end - len(wording.word_before(lead.end)), lead.end)
    return place if reading.entry.phase_at(place.start) == "synthesis" else None


def with_carried(reading: Reading, previous: Reading | None) -> list[Participant]:
    """The step's rows, with the last step's product in one of them where the wording calls for it."""
    rows, made = reading.rows, previous.products if previous else []
    if not previous or not made or made[0].name == UNNAMED or reading.prose or reading.template:
        return rows
    if made[0].smiles and any(row.smiles == made[0].smiles for row in rows if row.role == "reactant"):
        return rows
    carried, is_same_entry = replace(made[0], role="reactant", outcomes=()), previous.entry is reading.entry
    for row in rows if len(made) == 1 else ():
        if _points_back(reading.entry.wording, row, is_same_entry=is_same_entry):
            return [replace(carried, span=row.span, quantities=row.quantities) if r is row else r for r in rows]
    place = _unweighed_mention(reading) if is_same_entry else None
    return [replace(carried, span=place, quantities=Quantities()), *rows] if place else rows
