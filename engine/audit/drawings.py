"""An entry's drawing against its name."""

from msgspec.structs import replace

from engine.annotation.annotate import Entry
from engine.chemistry.formulas import write_formula
from engine.chemistry.profiles import profile, same_compound
from engine.document import Check, Drawing, Reaction


def with_drawing_checked(reaction: Reaction, entry: Entry, drawing: Drawing | None) -> Reaction:
    """A structure that came from the drawing is no check of it."""
    if not drawing or any(name.source == "drawing" for found in entry.substances if found.cue for name in found.names):
        return reaction
    products = reaction.playing("product")
    named, drawn = profile(products[0].smiles) if len(products) == 1 else None, profile(drawing.smiles)
    if not named or not drawn:
        return reaction
    agrees = same_compound(products[0].smiles, drawing.smiles)
    formulas = write_formula(named.formula), write_formula(drawn.formula)
    message = (
        "The name and the drawing join the same atoms in the same way; stereochemistry and salts were not compared."
        if agrees
        else f"The name gives {products[0].smiles} ({formulas[0]}); the drawing shows {drawing.smiles} ({formulas[1]})."
    )
    return replace(reaction, checks=(*reaction.checks, Check("drawing", agrees, message, products[0].span)))
