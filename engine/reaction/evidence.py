"""Whether a step is a reaction. A discussion, a list of names or references, an assay or a buffer's recipe is none."""

from engine.annotation.layout import is_prose
from engine.chemistry.profiles import environments
from engine.document import UNNAMED, Participant, Quantities
from engine.reaction.readings import Reading

_LONGEST_UNMEASURED = 1_200  # characters of a procedure that gives no amount and no data
_LEAST_SHARED = 0.3  # of a product's atom environments, that one of its reactants has too


def _is_stated(row: Participant, *fields: str) -> bool:
    return any((quantity := getattr(row.quantities, field)) and quantity.span for field in fields)


def _could_give(reactant: Participant, product: Participant) -> bool:
    if not (reactant.smiles and product.smiles):
        return all(row.smiles or (row.labels and "-" not in row.labels[0][1:]) for row in (reactant, product)) and bool(
            product.labels
        )
    own = environments(product.smiles)
    return len(own & environments(reactant.smiles)) >= _LEAST_SHARED * len(own)


def _is_reported(reading: Reading) -> bool:
    """A sentence of prose must say of a particular compound that it was made from another."""
    wording = reading.entry.wording
    if any(wording.has(kind, *reading.span) for kind in ("other_science", "supposed")):
        return False
    # "Pyrimidine" or "biphenyl" alone mostly stands for a family there.
    products = [row for row in reading.products if row.labels or not row.name.isalpha() or len(row.name) > 10]
    reactants = [row for row in reading.inputs if row.role == "reactant"]
    return any(_could_give(reactant, product) for reactant in reactants for product in products)


def is_a_reaction(reading: Reading) -> bool:
    if reading.prose:
        return _is_reported(reading)
    wording, span, rows = reading.entry.wording, reading.span, reading.rows
    products = [row for row in reading.products if row.name != UNNAMED]
    has_inputs = any(row.role not in ("product", "solvent") for row in rows)
    has_data = wording.has("data_opening", *span)
    measured = sum(_is_stated(row, "grams", "millilitres", "millimoles", "equivalents", "parts") for row in rows)
    is_yielded = any(_is_stated(row, "percent", "grams") for row in reading.products)
    is_particular = any(row.smiles or row.labels or not row.name.isalpha() for row in products)
    if not is_yielded and not (is_particular and has_data):
        asides = sum(len(wording[kind].within(*span)) for kind in ("other_science", "discussion"))
        done = sum(len(wording[kind].within(*span)) for kind in ("react", "work_up")) if products else 0
        if asides > measured + bool(products) + done or (not measured and span.end - span.start > _LONGEST_UNMEASURED):
            return False
        is_counted = any(_is_stated(row, "millimoles", "equivalents") for row in rows)
        if wording.has("other_science", *span) and not (is_counted or (products and wording.has("react", *span))):
            return False
    elif not (measured or is_yielded) and (is_prose(wording, span) or len(wording["discussion"].within(*span)) > 3):
        return False
    is_concrete = (reading.citation and products) or any(row.quantities != Quantities() for row in rows)
    is_timed = wording.has("time", *span)
    if not products:
        is_run = measured or (reading.citation and reading.citation.is_specific) or reading.failed
        is_run = is_run or (is_timed and (reading.template or any(r.smiles and r.role == "reactant" for r in rows)))
        has_reactant = reading.template or any(row.role in ("reactant", "product") for row in rows)
        return bool(is_run) and len(rows) > 1 and has_reactant
    return bool(is_concrete or has_data or (has_inputs and (is_timed or any(row.smiles for row in products))))
