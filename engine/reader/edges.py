"""The neural resolver: the reader's scores for pairs of segments, read off as relations."""

from collections.abc import Sequence

import numpy as np

from engine.document import RELATION_TYPES, Edge
from engine.reader.pairs import SAME_MENTION
from engine.spans import Span

THRESHOLD = 0.5


def edges_from_scores(segments: Sequence[Span], scores: np.ndarray) -> list[Edge]:
    """`scores` is (segment, earlier segment, label). A mention's first segment carries its relations."""
    first = list(range(len(segments)))
    parts = {index: [segment] for index, segment in enumerate(segments)}
    joins = scores[..., SAME_MENTION]
    for index in np.flatnonzero(joins.max(axis=1, initial=0) > THRESHOLD).tolist():
        head = first[int(joins[index].argmax())]
        if parts[head][-1].end <= segments[index].start:
            first[index] = head
            parts[head] += parts.pop(index)
    return [
        Edge(
            RELATION_TYPES[label], tuple(parts[row]), tuple(parts[column]), round(float(scores[row, column, label]), 3)
        )
        for row, column, label in np.argwhere(scores[..., :SAME_MENTION] > THRESHOLD).tolist()
        if row in parts and column in parts
    ]
