"""The rows of a step's reagent table, holding only what the text says."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.annotation.annotate import Entry
from engine.annotation.grades import is_diluted, may_be_shorthand
from engine.annotation.substances import Run, Substance, is_vague
from engine.annotation.wording import ALIAS, NAME, Wording
from engine.chemistry import units
from engine.chemistry.profiles import carbons, profile, same_compound
from engine.document import UNNAMED, Chemical, Part, Participant, Quantities
from engine.reaction.roles import assign_roles, use_of
from engine.reaction.steps import Step
from engine.reaction.yields import read_yield
from engine.spans import Span

_MOST_WORDS = 4  # in the phrase for a material that has no chemical name


def _name(wording: Wording, chemical: Chemical, places: Sequence[Substance]) -> str:
    """With no structure, "alcohol 14" is more telling than either of its words."""
    if chemical.source in ("coreference", "user"):
        return chemical.name
    whole = next((found for found in places if found.labels and found.span.holds(chemical.span)), None)
    is_phrase = whole and not chemical.smiles and is_vague(chemical) and "(" not in whole.span.of(wording.text)
    return whole.span.of(wording.text) if whole and is_phrase else chemical.text


def row_of(
    wording: Wording, chemical: Chemical, places: Sequence[Substance], role: Part, quantities: Quantities
) -> Participant:
    """`places` are where the step speaks of it."""
    found = profile(chemical.smiles)
    nearest = sorted(places, key=lambda place: not place.span.holds(chemical.span))
    has_one_weight = not chemical.representative and chemical.kind not in ("polymer", "material")
    return Participant(
        name=_name(wording, chemical, places),
        span=chemical.span,
        role=role,
        smiles=chemical.smiles if found else None,
        cxsmiles=chemical.cxsmiles if found else None,
        molecular_weight=round(found.weight, 2) if found and has_one_weight else None,
        quantities=quantities,
        labels=next((tuple(place.labels) for place in nearest if place.labels), ()),
    )


def _is_family_name(wording: Wording, substance: Substance, row: Participant) -> bool:
    """ "Betaine 8b (130 mg, 0.55 mmol)" weighs far too much to be betaine itself."""
    if substance.chemical.source == "user":
        return False
    if wording.after(substance.chemical.end, "-? derivative|derivatives|analogue|analog"):
        return True
    grams, amount = row.quantities.grams, row.quantities.millimoles
    if not (grams and amount and row.molecular_weight and row.name.isalpha()) or substance.has("percent", "molarity"):
        return False
    is_heavier = units.millimoles_in_mass(grams.value, row.molecular_weight) > 1.3 * amount.value
    return is_heavier and may_be_shorthand(wording, substance.chemical.span) and not is_diluted(wording, substance)


def input_row(wording: Wording, substance: Substance, role: Part) -> Participant:
    given = dict(substance.quantities)
    if purity := given.pop("purity", None):
        given.setdefault("percent", purity)
    row = row_of(wording, substance.chemical, [substance], role, Quantities(**given))
    if _is_family_name(wording, substance, row):
        row = replace(row, name=substance.span.of(wording.text), smiles=None, cxsmiles=None, molecular_weight=None)
    return replace(row, use=use_of(wording, substance), medium=substance.medium and substance.medium.chemical.text)


def _without_repeats(entry: Entry, inputs: list[Substance]) -> list[Substance]:
    """Each measured portion keeps its row; a bare repeat of a name gets none."""
    seen = {found.chemical.smiles or found.chemical.name.lower() for found in inputs if found.quantities}
    kept: list[Substance] = []
    for substance in inputs:
        chemical = substance.chemical
        identity = chemical.smiles or chemical.name.lower()
        is_definite = chemical.kind == "class" or entry.wording.word_before(substance.start) == "the"
        refers_back = is_vague(chemical) and not chemical.smiles and kept and is_definite
        # A general procedure's first sentence lists its placeholders: "The acid, the amine and ..."
        if entry.template_title and kept and entry.wording.sentence_at(kept[0].start).holds(substance.span):
            refers_back = False
        if substance.quantities or not (identity in seen or refers_back):
            kept.append(substance)
            seen.add(identity)
    return kept


def _is_doubtful(wording: Wording, product: Chemical, inputs: list[Substance]) -> bool:
    """Whether "the title compound" was taken for an input, or "the aniline" for aniline itself."""
    structures = [substance.chemical.smiles for substance in inputs]
    if product.source == "coreference":
        return product.smiles in structures
    is_shorthand = product.source != "user" and product.text.isalpha() and may_be_shorthand(wording, product.span)
    return is_shorthand and carbons(product.smiles) <= max(map(carbons, structures), default=0)


def _product_rows(entry: Entry, step: Step, inputs: list[Substance]) -> list[Participant]:
    products = step.products(entry)
    if not products:
        result = read_yield(entry, step.span, [], is_alone=True)
        place = next((quantity.span for quantity in (result.grams, result.percent) if quantity), None)
        return [Participant(name=UNNAMED, span=place, role="product", quantities=result)] if place else []
    rows = []
    for name, places in products:
        if _is_doubtful(entry.wording, name, inputs):
            name = replace(name, smiles=None, source=None)
        result = read_yield(entry, step.span, places, is_alone=len(products) == 1)
        rows.append(row_of(entry.wording, name, step.named if len(products) == 1 else places, "product", result))
    return rows


def _phrase_weighed(wording: Wording, run: Run) -> Span | None:
    """The words in "1.2 g of the residue" and "the residue (1.2 g)"."""
    sentence = wording.sentence_at(run.start)
    if of := wording.after(run.end, ".|)* of"):
        places = wording.outside_brackets(of.end, min(sentence.end, of.end + 80))
    elif wording.text.endswith(" (", 0, run.start):
        places = wording.outside_brackets(max(sentence.start, run.start - 80), run.start - 1)[::-1]
    else:
        return None
    taken: list[Span] = []
    for place in places:
        word = wording.word_after(place.start)
        if word in (NAME, ALIAS) and not of:
            return None
        phrase = Span(min([place, *taken]).start, max([place, *taken]).end).of(wording.text)
        if (
            word in (NAME, ALIAS, "of", *",;:.()")
            or wording["phrase_end"].at(place.start)
            or "(" in phrase
            or phrase.count(" ") >= _MOST_WORDS
        ):
            break
        taken.append(place)
    if not taken:
        return None
    start = min(taken).start
    if wording.text.endswith(")", 0, start):  # the end of a formula that was not read: "(p-Cl)C6H4B(OH)2"
        start = max(sentence.start, wording.text.rfind(" ", 0, start) + 1)
    return Span(start, max(taken).end)


def _unnamed_materials(entry: Entry, step: Span) -> list[Substance]:
    """What was weighed into the reaction under no chemical name."""
    found: dict[Span, Substance] = {}
    for run in entry.loose:
        is_put_in = run.values.keys() & {"grams", "millimoles"} and step.holds(run.span)
        place = _phrase_weighed(entry.wording, run) if is_put_in and entry.phase_at(run.start) == "synthesis" else None
        if place and not entry.wording.has("no_material", *place) and entry.phase_at(place.start) == "synthesis":
            name = place.of(entry.wording.text)
            chemical = Chemical(name=name, text=name, start=place.start, end=place.end)
            material = found.setdefault(place, Substance(place, [chemical], place))
            material.quantities = run.values | material.quantities  # "5 g of the oil (20 mmol)" has two runs
    return list(found.values())


def read_rows(entry: Entry, step: Step, put_in: list[Substance]) -> list[Participant]:
    products = _product_rows(entry, step, put_in)
    inputs = [
        substance
        for substance in put_in
        if substance.quantities or not any(same_compound(substance.chemical.smiles, row.smiles) for row in products)
    ]
    if all(substance.is_work_up_material and not substance.quantities for substance in inputs):
        return products
    results = [row.quantities.grams for row in products if row.quantities.grams]
    unnamed = [found for found in _unnamed_materials(entry, step.span) if found.quantities.get("grams") not in results]
    inputs = sorted(_without_repeats(entry, inputs) + unnamed, key=lambda substance: substance.start)
    roles = assign_roles(entry.wording, inputs, next((row.smiles for row in products if row.smiles), None))
    rows = [input_row(entry.wording, found, role) for found, role in zip(inputs, roles, strict=True)]
    if "solvent" not in roles:  # stock solutions bring their own
        media = (found.medium for found in inputs if found.medium and found.medium.chemical.role == "solvent")
        distinct = {found.chemical.smiles: found for found in media}.values()
        rows += [row_of(entry.wording, found.chemical, [found], "solvent", Quantities()) for found in distinct]
    return rows + products
