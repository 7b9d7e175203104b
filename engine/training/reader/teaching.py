"""Several readers' joint opinion of a text, as labels from which one reader can learn."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
import torch

from engine.batching import in_batches
from engine.document import Edge
from engine.reader import tags
from engine.reader.edges import edges_from_scores
from engine.reader.features import Featuriser, padded
from engine.reader.name_features import word_features
from engine.reader.network import ReaderNetwork
from engine.reader.pairs import SegmentBatch
from engine.reader.segments import find_segments, in_text_order
from engine.spans import Span
from engine.training.reader.examples import AnaphoraLabels, Example

_BATCH_WORDS = 2_000
_LEAST_PROBABILITY = 0.03


class Opinion(NamedTuple):
    labels: AnaphoraLabels
    edges: list[Edge]


@torch.inference_mode()
def opinions(teachers: Sequence[ReaderNetwork], featuriser: Featuriser, examples: Sequence[Example]) -> list[Opinion]:
    judge = partial(_opinions, [teacher.eval() for teacher in teachers], featuriser)
    return in_batches(judge, examples, size_of=lambda example: len(example.words.strings), padded=_BATCH_WORDS)


def taught(teachers: Sequence[ReaderNetwork], featuriser: Featuriser, examples: Sequence[Example]) -> list[Example]:
    pairs = zip(examples, opinions(teachers, featuriser, examples), strict=True)
    return [replace(example, anaphora=opinion.labels) for example, opinion in pairs]


def _mean(logits: Sequence[torch.Tensor]) -> torch.Tensor:
    return torch.stack(list(logits)).mean(dim=0)


def _opinions(teachers: list[ReaderNetwork], featuriser: Featuriser, examples: Sequence[Example]) -> Iterator[Opinion]:
    device = teachers[0].norm.weight.device
    texts, names = [example.words.strings for example in examples], [example.names for example in examples]
    words = featuriser(texts).to(device)
    known = padded([word_features(example.words, example.names) for example in examples], device)
    views = [teacher.phrases(teacher(words), known) for teacher in teachers]
    mention_tags = _mean([view.mention_tags for view in views]).log_softmax(-1).cpu().numpy()
    nested_tags = _mean([view.nested_tags for view in views]).log_softmax(-1).cpu().numpy()
    # Side by side, the pointers' products add up.
    firsts, lasts = zip(*(view.pointers.chunk(2, dim=-1) for view in views), strict=True)
    pointers = torch.cat([*firsts, *lasts], dim=-1) / len(views) ** 0.5
    tagged = [(mention_tags[row, : len(text)], nested_tags[row, : len(text)]) for row, text in enumerate(texts)]
    found = [find_segments(example.words, *tagged[row], pointers[row]) for row, example in enumerate(examples)]
    segments = [in_text_order(outer + inner) for outer, inner in found]
    batch = SegmentBatch.of(texts, segments, names, device)
    logits = [
        teacher.pairs(view.vectors, view.states, batch)[-1] for teacher, view in zip(teachers, views, strict=True)
    ]
    for row, scores in enumerate(_mean(logits).sigmoid().cpu().numpy()):
        spans = segments[row]
        scores = scores[: len(spans), : len(spans)]
        edges = edges_from_scores([examples[row].words.place(span) for span in spans], scores)
        yield Opinion(_labels(*found[row], tagged[row], scores), edges)


def _labels(
    outer: list[Span], inner: list[Span], tagged: tuple[np.ndarray, np.ndarray], scores: np.ndarray
) -> AnaphoraLabels:
    spans, (mention_tags, nested_tags) = in_text_order(outer + inner), tagged
    likely = np.argwhere(scores > _LEAST_PROBABILITY).tolist()
    return AnaphoraLabels(
        mention_tags=tags.encode(len(mention_tags), ((span, 0) for span in outer)),
        nested_tags=tags.encode(len(nested_tags), ((span, 0) for span in inner)),
        outer=outer,
        segments=spans,
        links={(spans[row], spans[column], kind): float(scores[row, column, kind]) for row, column, kind in likely},
        soft_tags=(np.exp(mention_tags).astype(np.float16), np.exp(nested_tags).astype(np.float16)),
    )
