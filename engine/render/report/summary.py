"""A document as plain lines for a terminal."""

from engine.document import Document
from engine.render.common.palette import RELATIONS, type_name
from engine.render.common.phrases import phrase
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
    links = []
    for relation in document.relations:
        style = RELATIONS[relation.type]
        ends = [phrase(document.text, document.mentions[end].spans) for end in (relation.antecedent, relation.anaphor)]
        links.append(f"  --{style.words}->  ".join(reversed(ends) if style.points_back else ends))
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
