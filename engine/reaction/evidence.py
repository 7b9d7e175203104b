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
        # "3a-f" is a series.
        are_single = all(row.smiles or (row.labels and "-" not in row.labels[0][1:]) for row in (reactant, product))
        return are_single and bool(product.labels)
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


def _count(reading: Reading, *kinds: str) -> int:
    return sum(len(reading.entry.wording[kind].within(*reading.span)) for kind in kinds)


def _is_other_text(reading: Reading, products: list[Participant], measured: int) -> bool:
    """Whether the signs of a discussion or of another science outweigh those of a synthesis."""
    if any(_is_stated(row, "percent", "grams") for row in reading.products):
        return False
    is_brief = reading.span.end - reading.span.start <= _LONGEST_UNMEASURED
    is_particular = any(row.smiles or row.labels or not row.name.isalpha() for row in products)
    if is_particular and _count(reading, "data_opening"):
        is_discussed = not is_brief and _count(reading, "discussion") > 3
        return not measured and (is_discussed or is_prose(reading.entry.wording, reading.span))
    done = _count(reading, "react", "work_up") if products or is_brief else 0
    if _count(reading, "other_science", "discussion") > measured + bool(products) + done or not (measured or is_brief):
        return True
    is_counted = any(_is_stated(row, "millimoles", "equivalents") for row in reading.rows)
    return bool(_count(reading, "other_science")) and not (is_counted or (products and _count(reading, "react")))


def _is_run(reading: Reading, measured: int) -> bool:
    """Whether a step with no named product still tells of a reaction."""
    rows, citation = reading.rows, reading.citation
    is_cited = citation is not None and citation.is_specific
    is_timed = _count(reading, "time") and (reading.template or any(r.smiles and r.role == "reactant" for r in rows))
    is_told = measured or is_cited or is_timed or reading.failed or (citation and _count(reading, "data_opening"))
    has_reactant = reading.template or any(row.role in ("reactant", "product") for row in rows)
    return bool(is_told) and has_reactant and (len(rows) > 1 or is_cited)


def is_a_reaction(reading: Reading) -> bool:
    if reading.prose:
        return _is_reported(reading)
    rows = reading.rows
    products = [row for row in reading.products if row.name != UNNAMED]
    measured = sum(_is_stated(row, "grams", "millilitres", "millimoles", "equivalents", "parts") for row in rows)
    if _is_other_text(reading, products, measured):
        return False
    if not products:
        return _is_run(reading, measured or any(row.quantities.percent for row in reading.products))
    if reading.citation or _count(reading, "data_opening") or any(row.quantities != Quantities() for row in rows):
        return True
    has_inputs = any(row.role not in ("product", "solvent") for row in rows)
    # "The yield of 4f" and a mention of 4c tell of nothing being done.
    is_done = _count(reading, "action") or not all(row.labels for row in rows)
    return has_inputs and bool(_count(reading, "time") or (is_done and any(row.smiles for row in products)))
