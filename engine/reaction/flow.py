"""What went into each mixture, from the relations."""

from collections import defaultdict
from dataclasses import dataclass

from engine.document import Document, Mention, RelationType
from engine.spans import Span


@dataclass(frozen=True)
class Stage:
    """A mixture, layer, residue or product."""

    mention: Mention
    added: tuple[tuple[Mention, RelationType], ...]  # what was put in from outside
    follows: tuple[tuple[int, RelationType], ...]  # the stages that it was made from, by their index
    vessel: Mention | None


def material_flow(document: Document, step: Span) -> list[Stage]:
    """The stages of one step, in text order."""
    mentions = document.mentions
    relations = [r for r in document.relations if step.holds(mentions[r.anaphor].spans[0])]
    moves = [r for r in relations if r.type not in ("coreference", "contained")]
    order = sorted({move.anaphor for move in moves}, key=lambda id: mentions[id].spans)
    index = {id: position for position, id in enumerate(order)}
    for relation in relations:
        # "This oil" continues from the stage that it refers to.
        if relation.type == "coreference" and relation.anaphor not in index and relation.antecedent in index:
            index[relation.anaphor] = index[relation.antecedent]
    vessels = {r.antecedent: mentions[r.anaphor] for r in relations if r.type == "contained"}
    sources: dict[int, dict[int, RelationType]] = defaultdict(dict)
    for move in sorted(moves, key=lambda move: mentions[move.antecedent].spans):
        sources[move.anaphor][move.antecedent] = move.type
    stages = []
    for id in order:
        added = {source: kind for source, kind in sources[id].items() if source not in index}
        follows = {
            index[source]: kind for source, kind in sources[id].items() if index.get(source, index[id]) != index[id]
        }
        vessel = next((vessels[held] for held in (id, *added) if held in vessels), None)
        stages.append(
            Stage(mentions[id], tuple((mentions[s], kind) for s, kind in added.items()), tuple(follows.items()), vessel)
        )
    return stages
