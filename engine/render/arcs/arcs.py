"""Text, chemicals and relations as a scene: plain data that the arcs_*.js scripts lay out in the browser."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from engine.document import Chemical, Document, Edge, RelationType
from engine.entity_typing.ontology import FAMILIES
from engine.render.arcs.exits import Exit
from engine.render.arcs.senses import Senses
from engine.render.common import palette
from engine.render.common.phrases import phrase, shorten
from engine.spans import Span

_HERE = Path(__file__).parent
_TIP_CHARACTERS = 70


@cache
def script() -> str:
    """Defines `ArcsView`."""
    parts = ("text", "routes", "draw", "view")
    return "\n".join((_HERE / f"arcs_{part}.js").read_text(encoding="utf-8") for part in parts)


@cache
def style() -> str:
    return (_HERE / "arcs.css").read_text(encoding="utf-8")


def edges_in(document: Document, procedure: Span) -> list[Edge]:
    """The relations whose anaphor starts in this part of the document."""
    ends = document.mentions
    return [
        Edge(each.type, ends[each.anaphor].spans, ends[each.antecedent].spans, each.score, each.rule, each.corrected)
        for each in document.relations
        if procedure.start <= ends[each.anaphor].spans[0].start < procedure.end
    ]


class Worded(NamedTuple):
    """How a link is put to a chemist."""

    words: str
    drawn_as: RelationType

    @property
    def colour(self) -> str:
        return palette.RELATIONS[self.drawn_as].colour


def worded(document: Document, procedure: Span, edges: Sequence[Edge]) -> dict[Edge, Worded]:
    senses = Senses(document, procedure, list(dict.fromkeys([*edges_in(document, procedure), *edges])))
    return {edge: Worded(*palette.SENSES[senses.of(edge)]) for edge in edges}


def grounds_for(edge: Edge) -> str:
    return "your correction" if edge.corrected else edge.rule or f"{edge.score:.0%}"


def ends_in_reading_order(text: str, edge: Edge) -> tuple[str, str]:
    """The phrases before and after the relation's words."""
    anaphor, antecedent = phrase(text, edge.anaphor), phrase(text, edge.antecedent)
    return (anaphor, antecedent) if palette.RELATIONS[edge.type].points_back else (antecedent, anaphor)


def scene(
    document: Document,
    procedure: Span,
    edges: Sequence[Edge],
    *,
    captions: bool = False,
    sections: bool = False,
    tags: Mapping[Edge, str] | None = None,
    exits: Sequence[Exit] = (),
) -> dict[str, Any]:
    """Offsets count code points from the start of `procedure`.

    `captions` writes each chemical's type under it. `tags` adds words to some arcs' labels, and greys the others.
    """
    text, shift = document.text, -procedure.start
    edges = [edge for edge in edges if all(map(procedure.holds, edge.anaphor + edge.antecedent))]
    ends = sorted({end for edge in edges for end in (edge.anaphor, edge.antecedent)})
    numbers = {end: number for number, end in enumerate(ends)}
    chemicals = [chemical for chemical in document.chemicals if procedure.holds(chemical.span)]
    families = {palette.type_family(type_id) for type_id in map(palette.leading_type, chemicals) if type_id}
    return {
        "text": procedure.of(text),
        "chemicals": [_chip(chemical, shift, captions) for chemical in chemicals],
        "mentions": [{"spans": [span.shifted(shift) for span in end], "words": phrase(text, end)} for end in ends],
        "arcs": [
            {"anaphor": numbers[edge.anaphor], "antecedent": numbers[edge.antecedent], **_arc(text, edge, how, tags)}
            for edge, how in worded(document, procedure, edges).items()
        ],
        "exits": [
            {"end": one.place.end + shift, "label": one.label, "tip": one.tip, "target": one.target + shift}
            | {"procedure": one.procedure}
            for one in exits
        ],
        "sections": [
            {**section.span.shifted(shift)._asdict(), "label": palette.SECTION_WORDS[section.kind]}
            for section in document.sections
            if sections and procedure.holds(section.span)
        ],
        "families": [
            {"name": name, "colour": palette.FAMILY_COLOURS[family]}
            for family, name in FAMILIES.items()
            if family in families
        ],
    }


def _chip(chemical: Chemical, shift: int, captioned: bool) -> dict[str, Any]:
    leading = palette.leading_type(chemical)
    return {
        **chemical.span.shifted(shift)._asdict(),
        "words": chemical.text,
        "colour": palette.type_colour(leading),
        "caption": palette.type_name(leading).partition(" (")[0] if leading and captioned else "",
        "tip": " · ".join(map(palette.type_name, chemical.types)) or "No type",
    }


def _arc(text: str, edge: Edge, how: Worded, tags: Mapping[Edge, str] | None) -> dict[str, Any]:
    relation = palette.RELATIONS[edge.type]
    tag = tags.get(edge) if tags else None
    before, after = (shorten(end, _TIP_CHARACTERS) for end in ends_in_reading_order(text, edge))
    grounds = f"rule: {edge.rule}" if edge.rule else grounds_for(edge) + " confident" * (not edge.corrected)
    return {
        "type": how.drawn_as,
        "label": f"{how.words} ({tag})" if tag else how.words,
        "sentence": f"“{before}” {how.words} “{after}”",
        "grounds": f"{relation.formal} · {grounds}",
        "colour": how.colour,
        "pointsBack": relation.points_back,
        "faint": bool(tags) and not tag,
    }
