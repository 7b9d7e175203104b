"""An entry's name against its drawing, SMILES or InChI."""

from collections.abc import Iterator

from engine.annotation.annotate import Entry
from engine.annotation.substances import is_identifier_line
from engine.chemistry.formulas import write_formula
from engine.chemistry.profiles import profile, same_compound
from engine.document import Check, CheckKind, Drawing, Reaction
from engine.spans import Span


def _compared(kind: CheckKind, noun: str, named: str | None, shown: str | None, span: Span) -> Iterator[Check]:
    first, second = profile(named), profile(shown)
    if first and second:
        agrees = same_compound(named, shown)
        message = (
            f"The name and the {noun} join the same atoms in the same way; stereochemistry and salts were not compared."
            if agrees
            else f"The name gives {named} ({write_formula(first.formula)}); "
            f"the {noun} shows {shown} ({write_formula(second.formula)})."
        )
        yield Check(kind, agrees, message, span)


def check_structures(reaction: Reaction, entry: Entry, drawing: Drawing | None) -> Iterator[Check]:
    """A structure that came from the drawing or the identifier is no check of it."""
    products, substances = reaction.playing("product"), entry.within(reaction.span)
    names = [name for found in substances if found.cue for name in found.names]
    if len(products) != 1:
        return
    product = products[0]
    if drawing and not any(name.source == "drawing" for name in names):
        yield from _compared("drawing", "drawing", product.smiles, drawing.smiles, product.span)
    for found in substances:
        written = found.chemical
        is_given = is_identifier_line(entry.wording, found) or entry.wording.before(found.start, "smiles|inchi :|=?")
        is_input = any(
            same_compound(written.smiles, row.smiles) and row.span != written.span
            for row in reaction.playing("reactant", "reagent")
        )
        if written.source == "identifier" and (is_given or written.text.startswith("InChI=")) and not is_input:
            named = next(
                (name.smiles for name in names if name.smiles and name.source not in ("identifier", "coreference")),
                None,
            )
            noun = "InChI" if written.text.startswith("InChI") else "SMILES"
            yield from _compared("identifier", noun, named, written.smiles, written.span)
