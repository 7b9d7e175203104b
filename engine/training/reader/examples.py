"""Labelled text as the reader's training examples."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from engine.datasets.chemu import GoldRelation
from engine.document import RELATION_TYPES
from engine.reader import tags
from engine.reader.name_features import Name
from engine.reader.pairs import SAME_MENTION
from engine.reader.segments import in_text_order
from engine.reader.words import Words
from engine.spans import Span


@dataclass(frozen=True)
class AnaphoraLabels:
    """Ranges count words."""

    mention_tags: np.ndarray
    nested_tags: np.ndarray
    outer: list[Span]
    segments: list[Span]
    links: dict[tuple[Span, Span, int], float]  # the probability for a later segment, an earlier one and a label
    soft_tags: tuple[np.ndarray, np.ndarray] | None = None  # the teachers' probabilities for both kinds of tag


@dataclass(frozen=True)
class Example:
    words: Words
    names: list[Name]
    chemical_tags: np.ndarray
    anaphora: AnaphoraLabels | None = None
    structure: tuple[np.ndarray, ...] = ()  # for each word: its name's role, its phase, and whether it begins an entry


def anaphora_labels(words: Words, relations: Iterable[GoldRelation]) -> AnaphoraLabels:
    starts, ends = words.edges()

    def in_words(mention: Sequence[Span]) -> tuple[Span, ...]:
        if all(part.start in starts and part.end in ends for part in mention):
            return tuple(Span(starts[part.start], ends[part.end]) for part in mention)
        return ()

    links: set[tuple[Span, Span, int]] = set()
    parts: dict[Span, int] = defaultdict(int)
    for relation in relations:
        anaphor, antecedent = in_words(relation.anaphor), in_words(relation.antecedent)
        if anaphor and antecedent:
            links.add((anaphor[0], antecedent[0], RELATION_TYPES.index(relation.type)))
        for head, *tails in filter(None, (anaphor, antecedent)):
            parts[head] = max(parts[head], tags.HEAD if tails else tags.WHOLE)
            for tail in tails:
                parts[tail] = tags.TAIL
                links.add((tail, head, SAME_MENTION))
    segments = in_text_order(list(parts))
    outer: list[Span] = []
    inner: list[Span] = []
    for segment in segments:
        if not outer or not outer[-1].overlaps(segment):
            outer.append(segment)
        elif not inner or not inner[-1].overlaps(segment):
            inner.append(segment)
    length = len(words.places)
    return AnaphoraLabels(
        mention_tags=tags.encode(length, ((segment, parts[segment]) for segment in outer)),
        nested_tags=tags.encode(length, ((segment, 0) for segment in inner)),
        outer=outer,
        segments=segments,
        links=dict.fromkeys(links, 1.0),
    )
