"""The colours and words that every view shares. The hues are Okabe and Ito's, or near them, and suit both themes."""

from typing import Literal, NamedTuple

from engine.document import Chemical, RelationType
from engine.entity_typing.ontology import FUNCTIONS, TYPES

ATTENTION = "#f08c1a"
UNTYPED = "#a9afb8"

FAMILY_COLOURS = {
    "hydrocarbon": "#d6c31f",
    "oxygen": "#56b4e9",
    "carbonyl": "#d55e00",
    "nitrogen": "#3d63d8",
    "halogen": "#009e73",
    "heteroatom": "#e69f00",
    "metal": "#cc79a7",
    "other": "#7d8794",
}


class RelationStyle(NamedTuple):
    """`words` read along the arrow, which follows the material, except that a reference `points_back`."""

    words: str
    formal: str
    colour: str
    points_back: bool = False


RELATIONS: dict[RelationType, RelationStyle] = {
    "reaction_associated": RelationStyle("reacts to give", "Reaction-associated", "#dd6a12"),
    "transformed": RelationStyle("becomes", "Transformed", "#c262a0"),
    "work_up": RelationStyle("worked up into", "Work-up", "#2488cc"),
    "coreference": RelationStyle("refers to", "Coreference", "#12a07a", points_back=True),
    "contained": RelationStyle("held in", "Contained", "#7f8896"),
}

Sense = RelationType | Literal["holds", "covers", "dissolves", "goes_into", "catalyses", "used_on"]
# Each sense's words, and the relation whose colour and line it is drawn with.
SENSES: dict[Sense, tuple[str, RelationType]] = {
    "holds": ("holds", "contained"),
    "covers": ("covers", "contained"),
    "dissolves": ("dissolves", "contained"),
    "goes_into": ("goes into", "contained"),
    "catalyses": ("catalyses", "reaction_associated"),
    "used_on": ("used to get", "work_up"),
}
SENSES |= {name: (style.words, name) for name, style in RELATIONS.items()}

SECTION_WORDS = {"heading": "Heading", "synthesis": "Synthesis", "work_up": "Work-up", "data": "Data"}


def type_name(type_id: str) -> str:
    """A user's checkpoint or a saved file may hold types that the ontology lacks."""
    known = TYPES.get(type_id) or FUNCTIONS.get(type_id)
    return known.name if known else type_id.replace("_", " ")


def type_family(type_id: str) -> str:
    known = TYPES.get(type_id) or FUNCTIONS.get(type_id)
    return known.family if known else "other"


def type_colour(type_id: str | None) -> str:
    return FAMILY_COLOURS[type_family(type_id)] if type_id else UNTYPED


def leading_type(chemical: Chemical) -> str | None:
    """It gives the chemical its colour."""
    return next(iter(chemical.types), None)
