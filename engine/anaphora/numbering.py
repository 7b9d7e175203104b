"""A resolver's edges as a document's mentions and relations."""

from collections.abc import Sequence

from engine.document import Edge, Mention, Relation


def numbered(edges: Sequence[Edge]) -> tuple[tuple[Mention, ...], tuple[Relation, ...]]:
    """Mentions are numbered in text order."""
    ends = sorted({end for edge in edges for end in (edge.anaphor, edge.antecedent)})
    ids = {spans: index for index, spans in enumerate(ends)}
    relations = [
        Relation(edge.type, ids[edge.anaphor], ids[edge.antecedent], edge.score, edge.rule, edge.corrected)
        for edge in edges
    ]
    relations.sort(key=lambda relation: (relation.anaphor, relation.antecedent, relation.type))
    return tuple(Mention(index, spans) for spans, index in ids.items()), tuple(relations)
