"""From an annotated entry to its reactions, one for each step."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.annotation.annotate import Entry
from engine.annotation.grades import is_diluted
from engine.annotation.substances import Substance
from engine.document import UNNAMED, Condition, Part, Participant, Quantities, Reaction
from engine.reaction.conditions import find_conditions, find_elsewhere
from engine.reaction.rows import read_rows
from engine.reaction.steps import Step, find_steps
from engine.reaction.stoichiometry import balance, complete
from engine.spans import Span

_INERT_GASES = {"N#N": "N₂", "[Ar]": "Ar", "[He]": "He"}


def _is_input(entry: Entry, substance: Substance) -> bool:
    if substance.is_bystander or substance.cue or entry.phase_at(substance.chemical.start) != "synthesis":
        return False
    is_combined = "reaction_associated" in substance.feeds and "work_up" not in substance.feeds
    return substance.chemical.role not in ("work_up", "drying_agent", "support") or is_combined or substance.is_counted


def _is_a_reaction(entry: Entry, step: Step, rows: list[Participant], elsewhere: Condition | None) -> bool:
    """Prose about classes of compounds, a list of names or a recipe for a buffer is none."""
    products = [row for row in rows if row.role == "product" and row.name != UNNAMED]
    is_concrete = elsewhere or any(row.quantities != Quantities() for row in rows)
    is_timed = entry.wording.has("time", *step.span)
    if not products:
        is_run = is_concrete or (is_timed and any(row.smiles and row.role == "reactant" for row in rows))
        return bool(is_run) and len(rows) > 1 and any(row.role in ("reactant", "product") for row in rows)
    if is_concrete or entry.wording.has("data_opening", *step.span):
        return True
    has_inputs = any(row.role not in ("product", "solvent") for row in rows)
    return has_inputs and bool(any(row.smiles for row in products) or is_timed)


def _carried_over(entry: Entry, step: Step, rows: list[Participant], previous: Reaction) -> list[Participant]:
    """The last step's product, where this one starts with "This was ..."."""
    wording = entry.wording
    which = (
        wording.after(step.start, ",? as|a|an|<form>|_|-* ,? which")
        if wording.word_after(step.start) in ",aswhich"
        else None
    )
    lead = which or wording.after(step.start, ",|.? _? _? _? _? this")
    lead = lead or wording.after(
        step.start, ",|.? _? _? _? _? the above|crude|latter|product|residue|oil|solid|resulting"
    )
    if not lead or (not which and all(row.role == "product" for row in rows)):
        return []
    place = Span(lead.end - len(wording.word_before(lead.end)), lead.end)
    return [
        replace(product, role="reactant", span=place, quantities=Quantities())
        for product in previous.playing("product")[:1]
        if product.name != UNNAMED
        and entry.phase_at(place.start) == "synthesis"
        and not any(row.smiles == product.smiles for row in rows if row.role == "reactant")
    ]


def _structures(rows: list[Participant], *roles: Part) -> tuple[str, ...]:
    return tuple(dict.fromkeys(row.smiles for row in rows if row.smiles and row.role in roles))


def _reaction(entry: Entry, step: Step, previous: Reaction | None) -> Reaction | None:
    put_in = [found for found in entry.within(step.span) if _is_input(entry, found) and found not in step.named]
    gases = {_INERT_GASES[gas.chemical.smiles]: gas.span for gas in put_in if gas.chemical.smiles in _INERT_GASES}
    rows = read_rows(entry, step, [found for found in put_in if found.chemical.smiles not in _INERT_GASES])
    brackets = [Span(substance.end, substance.extent.end) for substance in put_in]
    elsewhere = find_elsewhere(entry.wording, step.span, brackets)
    if not _is_a_reaction(entry, step, rows, elsewhere):
        return None
    diluted = {
        substance.chemical.span
        for substance in put_in
        if substance.has("grams") and is_diluted(entry.wording, substance)
    }
    rows = [complete(row, is_diluted=row.span in diluted) for row in rows]
    rows, computed_yield = balance((_carried_over(entry, step, rows, previous) if previous else []) + rows)
    was_run = elsewhere or any(row.role != "product" for row in rows)
    conditions = find_conditions(entry, step.span, brackets) if was_run else []
    conditions += [Condition("atmosphere", gas, span) for gas, span in gases.items()]
    return Reaction(
        reactants=_structures(rows, "reactant"),
        agents=_structures(rows, "reagent", "catalyst", "solvent"),
        products=_structures(rows, "product"),
        span=step.span,
        participants=tuple(rows),
        conditions=(*conditions, *filter(None, [elsewhere])),
        computed_yield=computed_yield,
    )


def find_reactions(entry: Entry) -> Iterator[Reaction]:
    reaction = None
    for step in find_steps(entry):
        if reaction := _reaction(entry, step, reaction):
            yield reaction
