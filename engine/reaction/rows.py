"""The rows of a step's reagent table, holding only what the text says."""

import re

from msgspec.structs import replace

from engine.chemistry.profiles import carbons, profile, same_compound
from engine.document import UNNAMED, Chemical, Part, Participant, Quantities
from engine.reaction.passage import ALIAS, NAME, Passage, is_vague
from engine.reaction.phases import is_work_up_material
from engine.reaction.quantities import Reading, unnamed_materials
from engine.reaction.roles import assign_roles
from engine.reaction.steps import Step
from engine.reaction.yields import read_yield
from engine.spans import Span

_DILUTED = re.compile(
    r"\b(?:dispersion|oil|aq|aqueous|conc\w*|solution(?! of)|wet|moist|assay|content|purity|pure|containing|technical"
    r"|w/w|fuming|on|resin|supported|saturated|salt|\w*hydrate|\w+basic)\b|%",
    re.IGNORECASE,
)
# These come in oil, in water or in a technical grade, whether or not the text says so.
_SOLD_DILUTED = re.compile(
    r"(?i:(?:sodium|potassium) hydride|chlorite|perox|perbenzoic|cpba|dithionite|hydrosul[fp]"
    r"|^(?:formalin|formaldehyde|glyoxal|ammonia|ammonium hydroxide|(?:di)?methylamine)$"
    r"|^hydro(?:chlor|brom|iod)ic|^nitric)|^(?:NaH|KH|HCl|HBr|H2O2|HNO3|NaO?ClO?2?)$"
)
_BEFORE_ADJECTIVES = re.compile(rf"{NAME}|\b(?:and|with|in|to)\b|[,)]")
_POINTS = re.compile(r"\b(?:the|this|above|crude|free|preceding|resulting|corresponding) $", re.IGNORECASE)
_LABEL_FOLLOWS = re.compile(rf" \(?{ALIAS}| \d+[a-z]?\b| (?:from|obtained|derivative|complex|catalyst|salt)")
_NAME_BEFORE = re.compile(rf"(?:[)\]·•-]|{NAME}| x) ?$|\S\.$")


def _row(chemical: Chemical, role: Part, quantities: Quantities) -> Participant:
    found = profile(chemical.smiles)
    has_one_weight = not chemical.representative and chemical.kind not in ("polymer", "material")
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
    seen = {chemical.smiles or chemical.name.lower() for chemical in inputs if reading.owned[chemical.span]}
    kept: list[Chemical] = []
    for chemical in inputs:
        identity = chemical.smiles or chemical.name.lower()
        is_definite = chemical.kind == "class" or passage.before(chemical.start, 4).lower() == "the "
        refers_back = is_vague(chemical) and not chemical.smiles and kept and is_definite
        if reading.owned[chemical.span] or not (identity in seen or refers_back):
            kept.append(chemical)
            seen.add(identity)
    return kept


def _is_doubtful(passage: Passage, product: Chemical, inputs: list[Chemical]) -> bool:
    """Whether "the title compound" was taken for an input, or "the aniline" for aniline itself."""
    if product.source == "coreference":
        return any(product.smiles == chemical.smiles for chemical in inputs)
    if not product.text.isalpha() or not may_be_shorthand(passage, product.span):
        return False
    return carbons(product.smiles) <= max((carbons(chemical.smiles) for chemical in inputs), default=0)


def _product_rows(passage: Passage, reading: Reading, step: Step, inputs: list[Chemical]) -> list[Participant]:
    products = step.products()
    if not products:
        result = read_yield(passage, reading, step.span, [], is_alone=True)
        place = next((quantity.span for quantity in (result.grams, result.percent) if quantity), None)
        return [Participant(name=UNNAMED, span=place, role="product", quantities=result)] if place else []
    rows = []
    for name, places in products:
        if _is_doubtful(passage, name, inputs):
            name = replace(name, smiles=None, source=None)
        rows.append(_row(name, "product", read_yield(passage, reading, step.span, places, is_alone=len(products) == 1)))
    return rows


def read_rows(
    passage: Passage, reading: Reading, step: Step, put_in: list[Chemical], stretches: list[Span]
) -> list[Participant]:
    products = _product_rows(passage, reading, step, put_in)
    inputs = [
        chemical
        for chemical in put_in
        if reading.owned[chemical.span] or not any(same_compound(chemical.smiles, row.smiles) for row in products)
    ]
    if all(is_work_up_material(chemical) and not reading.owned[chemical.span] for chemical in inputs):
        return products
    results = [row.quantities.grams for row in products if row.quantities.grams]
    unnamed = [c for c in unnamed_materials(passage, reading, stretches) if reading.of(c).grams not in results]
    inputs = sorted(_without_repeats(passage, reading, inputs) + unnamed, key=lambda chemical: chemical.start)
    roles = assign_roles(passage, reading, inputs, next((row.smiles for row in products if row.smiles), None))
    return [_row(chemical, role, reading.of(chemical)) for chemical, role in zip(inputs, roles, strict=True)] + products


def is_diluted(passage: Passage, reading: Reading, row: Participant) -> bool:
    """Whether what was weighed may be more than the compound alone."""
    if row.role == "product":
        return False
    start, end = reading.extent[row.span]
    adjectives = _BEFORE_ADJECTIVES.split(passage.before(start, 40))[-1]
    brackets = passage.text[row.span.end : end] + " " + passage.after(end, 12).partition(NAME)[0]
    wording = adjectives + passage.masked[start : row.span.end] + brackets
    grams = row.quantities.grams
    follows_its_solvent = grams and grams.span and grams.span.start > end
    return bool(follows_its_solvent or _DILUTED.search(wording) or _SOLD_DILUTED.search(row.name))


def may_be_shorthand(passage: Passage, name: Span) -> bool:
    """Whether the name may stand for a heavier compound, as in "the pyridine 4"."""
    before, after = passage.before(name.start, 16), passage.after(name.end, 12)
    is_pointed_at = _POINTS.search(before) or _LABEL_FOLLOWS.match(after)
    return bool(_NAME_BEFORE.search(before) or (is_pointed_at and name.end - name.start < 30))
