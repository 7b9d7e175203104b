"""From an analysed document to its reactions, one for each step."""

import re

from msgspec.structs import replace

from engine.document import Chemical, Document
from engine.reaction.characterisation import check_formulas, check_ions
from engine.reaction.checks import check_amount, check_yield
from engine.reaction.chemistry import profile, same_compound
from engine.reaction.conditions import find_conditions, find_elsewhere
from engine.reaction.passage import NAME, Passage, is_vague, passages
from engine.reaction.phases import DATA, find_inputs, is_work_up_material, reaction_stretches
from engine.reaction.quantities import Reading, read_quantities, unnamed_materials
from engine.reaction.records import UNNAMED, Check, Condition, Part, Participant, Quantities, Reaction
from engine.reaction.roles import assign_roles, inert_gas
from engine.reaction.steps import Step, find_steps, products_of
from engine.reaction.stoichiometry import DILUTED, SOLD_DILUTED, balance, complete
from engine.reaction.yields import read_yield
from engine.spans import Span

_CARRIES_ON = re.compile(
    r"[\s,]*(?:which|(?:\w+ ){0,4}?(?:this|the (?:above|crude|latter|product|residue|oil|solid|resulting))\b)",
    re.IGNORECASE,
)


def _row(chemical: Chemical, role: Part, quantities: Quantities) -> Participant:
    found = profile(chemical.smiles)
    has_one_weight = found and not chemical.representative and chemical.kind not in ("polymer", "material")
    return Participant(
        name=chemical.name if chemical.source == "coreference" else chemical.text,
        span=chemical.span,
        role=role,
        smiles=chemical.smiles if found else None,
        molecular_weight=round(found.weight, 2) if found and has_one_weight else None,
        quantities=quantities,
    )


def _without_repeats(passage: Passage, reading: Reading, inputs: list[Chemical]) -> list[Chemical]:
    """Each measured portion keeps its row; a bare repeat of a name gets none."""
    measured = {chemical.smiles or chemical.name.lower() for chemical in inputs if reading.owned[chemical.span]}
    kept: list[Chemical] = []
    for chemical in inputs:
        identity = chemical.smiles or chemical.name.lower()
        refers_back = (
            is_vague(chemical) and not chemical.smiles and kept and passage.before(chemical.start, 4).lower() == "the "
        )
        if reading.owned[chemical.span] or not (identity in measured or refers_back):
            kept.append(chemical)
            measured.add(identity)
    return kept


def _is_diluted(passage: Passage, reading: Reading, row: Participant) -> bool:
    if row.role == "product":
        return False
    start, end = reading.extent[row.span]
    adjectives = re.split(rf"{NAME}|\b(?:and|with|in|to)\b|[,)]", passage.before(start, 40))[-1]
    wording = adjectives + passage.masked[start:end] + " " + passage.after(end, 12).partition(NAME)[0]
    return bool(DILUTED.search(wording)) or bool(SOLD_DILUTED.search(row.name))


def _product_rows(
    passage: Passage, reading: Reading, step: Step, made: list[tuple[Chemical, list[Chemical]]]
) -> list[Participant]:
    if made:
        return [
            _row(product, "product", read_yield(passage, reading, step, places, is_alone=len(made) == 1))
            for product, places in made
        ]
    result = read_yield(passage, reading, step, [], is_alone=True)
    place = next((quantity.span for quantity in (result.grams, result.percent) if quantity), None)
    return [Participant(name=UNNAMED, span=place, role="product", quantities=result)] if place else []


def _characterisation(passage: Passage, step: Step, products: list[Participant]) -> list[Check]:
    found = profile(products[0].smiles) if len(products) == 1 else None
    if found is None:
        return []
    span = Span(step.obtained[0].start if step.obtained else step.start, step.end)
    return [*check_formulas(passage.text, span, found), *check_ions(passage.text, span, found)]


def _is_a_reaction(passage: Passage, step: Step, rows: list[Participant], elsewhere: Condition | None) -> bool:
    """Prose about classes of compounds, a list of names or a recipe for a buffer is none."""
    products = [row for row in rows if row.role == "product" and row.name != UNNAMED]
    active = [row for row in rows if row.role not in ("product", "solvent")]
    measured = [row for row in rows if row.quantities != Quantities()]
    if not products:
        return len(rows) > 1 and bool(measured or elsewhere) and any(row.role == "reactant" for row in active)
    is_named = any(row.smiles for row in products)
    return bool(measured or elsewhere or DATA.search(passage.masked, *step.span) or (is_named and active))


def _reaction(passage: Passage, reading: Reading, step: Step, previous: Reaction | None) -> Reaction | None:
    made = products_of(step)
    named = {chemical.span for chemical in (*step.obtained, step.announced) if chemical}
    stretches = reaction_stretches(passage, reading, step.span, named)
    candidates = [
        chemical
        for chemical in find_inputs(passage, reading, step.span, stretches)
        if chemical.span not in named
        and (reading.owned[chemical.span] or not any(same_compound(chemical.smiles, p.smiles) for p, _ in made))
    ]
    inputs = _without_repeats(passage, reading, [chemical for chemical in candidates if not inert_gas(chemical)])
    if all(is_work_up_material(chemical) and not reading.owned[chemical.span] for chemical in inputs):
        inputs = []
    outcomes = _product_rows(passage, reading, step, made)
    if inputs:
        weighed = [row.quantities.grams for row in outcomes if row.quantities.grams]
        unnamed = unnamed_materials(passage, reading, stretches)
        inputs += [material for material in unnamed if reading.of(material).grams not in weighed]
        inputs.sort(key=lambda chemical: chemical.start)
    roles = assign_roles(passage, reading, inputs, [product for product, _ in made])
    rows = [_row(chemical, role, reading.of(chemical)) for chemical, role in zip(inputs, roles, strict=True)]
    rows += outcomes
    brackets = [Span(chemical.end, reading.extent[chemical.span].end) for chemical in inputs]
    elsewhere = find_elsewhere(passage, step.span, brackets)
    if not _is_a_reaction(passage, step, rows, elsewhere):
        return None

    diluted = [_is_diluted(passage, reading, row) for row in rows]
    checks = [check_amount(row, is_diluted=flag) for row, flag in zip(rows, diluted, strict=True)]
    rows = [complete(row, is_diluted=flag) for row, flag in zip(rows, diluted, strict=True)]
    if previous and inputs and _CARRIES_ON.match(passage.after(step.start, 60)):
        carried = [row for row in previous.playing("product")[:1] if all(row.smiles != other.smiles for other in rows)]
        rows[:0] = [replace(row, role="reactant", quantities=Quantities()) for row in carried]
    rows, computed_yield = balance(rows)
    checks.append(check_yield(rows, step.span.of(passage.masked)))
    checks += _characterisation(passage, step, [row for row in rows if row.role == "product"])

    conditions = find_conditions(passage, stretches) if inputs or elsewhere else []
    gases = {gas: chemical.span for chemical in candidates if (gas := inert_gas(chemical))}
    conditions += [Condition("atmosphere", gas, span) for gas, span in gases.items()]

    def structures(*wanted: Part) -> tuple[str, ...]:
        return tuple(dict.fromkeys(row.smiles for row in rows if row.smiles and row.role in wanted))

    return Reaction(
        reactants=structures("reactant"),
        agents=structures("reagent", "catalyst", "solvent"),
        products=structures("product"),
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
        reaction = None
        for step in find_steps(passage, reading):
            if reaction := _reaction(passage, reading, step, reaction):
                reactions.append(reaction)
    return tuple(reactions)
