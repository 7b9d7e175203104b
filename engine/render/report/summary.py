"""A document as plain lines for a terminal."""

from engine.document import Document
from engine.render.arcs.arcs import edges_in, ends_in_reading_order, worded
from engine.render.common.palette import type_name
from engine.render.common.procedures import by_procedure
from engine.render.reaction.reaction_files import reaction_smiles


def summary(document: Document) -> str:
    chemicals = {
        (
            " ".join(chemical.text.split()),
            chemical.smiles or "no structure",
            ", ".join(map(type_name, chemical.types)),
        ): None
        for chemical in document.chemicals
    }
    links = [
        f"  --{how.words}->  ".join(ends_in_reading_order(document.text, edge))
        for own, procedure in by_procedure(document)
        for edge, how in worded(own, procedure, edges_in(own, procedure)).items()
    ]
    parts = {
        "Chemicals": ["  |  ".join(filter(None, chemical)) for chemical in chemicals],
        "Relations": links,
        "Reactions": list(map(reaction_smiles, document.reactions)),
    }
    lines = [document.id or "Text"]
    for title, entries in parts.items():
        lines += [f"  {title}:" if entries else f"  {title}: none", *(f"    {entry}" for entry in entries)]
    return "".join(f"{printable(line)}\n" for line in [*lines, ""])


def printable(line: str) -> str:
    """Control characters in a user's file must not drive the terminal."""
    return "".join(character if character.isprintable() else " " for character in line)
