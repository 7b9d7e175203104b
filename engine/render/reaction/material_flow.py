"""What went into each mixture, from the relations."""

from collections import defaultdict
from dataclasses import dataclass

from engine.document import Document, Edge, Mention, RelationType
from engine.render.arcs.arcs import edges_in
from engine.render.arcs.senses import Senses
from engine.render.common.palette import Sense
from engine.spans import Span


@dataclass(frozen=True)
class Stage:
    """A mixture, layer, residue or product."""

    mention: Mention
    added: tuple[tuple[Mention, Sense], ...]  # what was put in from outside
    follows: tuple[tuple[int, Sense], ...]  # the stages that it was made from, by their index
    vessel: Mention | None


def material_flow(document: Document, step: Span) -> list[Stage]:
    """The stages of one step, in text order."""
    mentions = document.mentions
    relations = [relation for relation in document.relations if step.holds(mentions[relation.anaphor].spans[0])]
    sources: dict[int, dict[int, RelationType]] = defaultdict(dict)
    holders: dict[int, int] = {}
    for relation in relations:
        if relation.type == "contained":
            holders[relation.antecedent] = relation.anaphor
        elif relation.type != "coreference":
            sources[relation.anaphor][relation.antecedent] = relation.type
    order = sorted(sources, key=lambda id: mentions[id].spans)
    index = {id: position for position, id in enumerate(order)}
    for relation in relations:
        # "This oil" continues from the stage that it refers to.
        if relation.type == "coreference" and relation.anaphor not in index and relation.antecedent in index:
            index[relation.anaphor] = index[relation.antecedent]

    senses = Senses(document, step, edges_in(document, step))

    def stage(id: int) -> Stage:
        # A mixture is often linked to its flask, and only the flask to what was put in.
        through = {held: kind for source, kind in sources[id].items() for held in holders if holders[held] == source}
        links = [
            (source, senses.of(Edge(kind, mentions[id].spans, mentions[source].spans, 1.0)))
            for source, kind in sorted((through | sources[id]).items(), key=lambda link: mentions[link[0]].spans)
        ]
        outside = [(source, kind) for source, kind in links if source not in index]
        vessels = [source for source, kind in outside if kind == "holds" or source in holders.values()]
        vessels += [holders[held] for held in (id, *dict(outside)) if held in holders]
        return Stage(
            mentions[id],
            tuple((mentions[source], kind) for source, kind in outside if source not in vessels),
            tuple({index[source]: kind for source, kind in links if index.get(source, index[id]) != index[id]}.items()),
            mentions[vessels[0]] if vessels else None,
        )

    return [stage(id) for id in order]
