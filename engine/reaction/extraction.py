"""From an analysed document to its reactions, one for each step."""

import re

from msgspec.structs import replace

from engine.audit.amounts import check_amount, check_yield
from engine.audit.masses import check_formulas, check_ions
from engine.chemistry.profiles import profile
from engine.document import UNNAMED, Check, Condition, Document, Part, Participant, Quantities, Reaction
from engine.reaction.conditions import WAITS, find_conditions, find_elsewhere
from engine.reaction.passage import Passage, passages
from engine.reaction.phases import DATA, find_inputs, is_bystander, reaction_stretches
from engine.reaction.quantities import Reading, read_quantities
from engine.reaction.rows import is_diluted, may_be_shorthand, read_rows
from engine.reaction.steps import Step, find_steps
from engine.reaction.stoichiometry import balance, complete
from engine.spans import Span

_INERT_GASES = {"N#N": "N₂", "[Ar]": "Ar", "[He]": "He"}
_CARRIES_ON = re.compile(
    r"[\s,]*(?:(?:as an? [\w -]{3,30}, )?which"
    r"|(?:\w+ ){0,4}?(?:this|the (?:above|crude|latter|product|residue|oil|solid|resulting))\b)",
    re.IGNORECASE,
)


def _is_a_reaction(passage: Passage, step: Step, rows: list[Participant], elsewhere: Condition | None) -> bool:
    """Prose about classes of compounds, a list of names or a recipe for a buffer is none."""
    products = [row for row in rows if row.role == "product" and row.name != UNNAMED]
    is_concrete = elsewhere or any(row.quantities != Quantities() for row in rows)
    is_timed = WAITS.search(passage.masked, *step.span)
    if not products:
        is_run = is_concrete or (is_timed and any(row.smiles and row.role == "reactant" for row in rows))
        return bool(is_run) and len(rows) > 1 and any(row.role in ("reactant", "product") for row in rows)
    if is_concrete or DATA.search(passage.masked, *step.span):
        return True
    has_inputs = any(row.role not in ("product", "solvent") for row in rows)
    return has_inputs and bool(any(row.smiles for row in products) or is_timed)


def _carried_over(passage: Passage, step: Step, rows: list[Participant], previous: Reaction) -> list[Participant]:
    """The last step's product, where this one starts with "This was ..."."""
    wording = _CARRIES_ON.match(passage.after(step.start, 60))
    if not wording or (all(row.role == "product" for row in rows) and "which" not in wording[0]):
        return []
    return [
        replace(product, role="reactant", quantities=Quantities())
        for product in previous.playing("product")[:1]
        if product.name != UNNAMED and not any(row.smiles == product.smiles for row in rows if row.role == "reactant")
    ]


def _check_data(passage: Passage, step: Step, rows: list[Participant]) -> list[Check]:
    products = [row for row in rows if row.role == "product"]
    found = profile(products[0].smiles) if len(products) == 1 else None
    if found is None:
        return []
    span = Span(step.obtained[0].start if step.obtained else step.start, step.end)
    return [*check_formulas(passage.text, span, found), *check_ions(passage.text, span, found)]


def _structures(rows: list[Participant], *roles: Part) -> tuple[str, ...]:
    return tuple(dict.fromkeys(row.smiles for row in rows if row.smiles and row.role in roles))


def _reaction(
    passage: Passage, reading: Reading, step: Step, named: set[Span], previous: Reaction | None
) -> Reaction | None:
    """`named` holds the places of the products of all the procedure's steps."""
    stretches = reaction_stretches(passage, reading, step.span, named)
    put_in = [
        chemical for chemical in find_inputs(passage, reading, step.span, stretches) if chemical.span not in named
    ]
    gases = {_INERT_GASES[gas.smiles]: gas.span for gas in put_in if gas.smiles in _INERT_GASES}
    rows = read_rows(passage, reading, step, [c for c in put_in if c.smiles not in _INERT_GASES], stretches)
    brackets = [Span(chemical.end, reading.extent[chemical.span].end) for chemical in put_in]
    elsewhere = find_elsewhere(passage, step.span, brackets)
    if not _is_a_reaction(passage, step, rows, elsewhere):
        return None

    checks: list[Check | None] = []
    for index, row in enumerate(rows):
        diluted = is_diluted(passage, reading, row)
        checks.append(check_amount(row, is_diluted=diluted, may_be_shorthand=may_be_shorthand(passage, row.span)))
        rows[index] = complete(row, is_diluted=diluted)
    rows, computed_yield = balance((_carried_over(passage, step, rows, previous) if previous else []) + rows)
    checks += [check_yield(rows, step.span.of(passage.masked)), *_check_data(passage, step, rows)]

    was_run = elsewhere or any(row.role != "product" for row in rows)
    conditions = find_conditions(passage, stretches, brackets) if was_run else []
    conditions += [Condition("atmosphere", gas, span) for gas, span in gases.items()]
    return Reaction(
        reactants=_structures(rows, "reactant"),
        agents=_structures(rows, "reagent", "catalyst", "solvent"),
        products=_structures(rows, "product"),
        span=step.span,
        participants=tuple(rows),
        conditions=(*conditions, *filter(None, [elsewhere])),
        computed_yield=computed_yield,
        checks=tuple(filter(None, checks)),
    )


def find_reactions(document: Document) -> tuple[Reaction, ...]:
    reactions = []
    for passage in passages(document):
        reading = read_quantities(passage)
        reading.bystanders = {
            chemical.span for chemical in passage.chemicals if is_bystander(passage, reading, chemical)
        }
        reaction = None
        steps = find_steps(passage, reading)
        named = {chemical.span for step in steps for chemical in step.named}
        for step in steps:
            if reaction := _reaction(passage, reading, step, named, reaction):
                reactions.append(reaction)
    return tuple(reactions)
