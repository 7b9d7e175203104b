"""Scores each segment against each earlier one, for the five relations and for being parts of one mention."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, chain

import numpy as np
import torch
from torch import nn

from engine.document import RELATION_TYPES
from engine.reader.layers import BiLSTM, SequenceDropout
from engine.reader.name_features import KINDS, MATCHES, Name, segment_features
from engine.spans import Span

SAME_MENTION = len(RELATION_TYPES)
PAIR_LABELS = SAME_MENTION + 1
_BUCKETS = 16
_STEPS = np.array([1, 2, 3, 4, 5, 6, 8, 11, 16, 23, 32, 48, 64, 96, 128])
_PAIR_FEATURES, _SEGMENT_FEATURES = 7, 4
_PAIR_WIDTH = 128
_ROUNDS = 2
_FUNCTION_WORDS = frozenset({"the", "a", "an", "of", "in", "and", "(", ")", ",", ".", "g", "mg", "ml", "mmol", "%"})


@dataclass
class SegmentBatch:
    """Segments are ranges of words, in text order, an outer one before those inside it."""

    bounds: torch.Tensor  # (texts, segments, 2)
    counts: torch.Tensor  # (texts,)
    segment_features: torch.Tensor  # (texts, segments, features)
    pair_features: torch.Tensor  # (texts, segments, segments, features)
    kinds: torch.Tensor  # (texts, segments, kinds of name)
    matches: torch.Tensor  # (texts, segments, segments)

    @classmethod
    def of(
        cls,
        texts: Sequence[Sequence[str]],
        segments: Sequence[Sequence[Span]],
        names: Sequence[Sequence[Name]],
        device: torch.device,
    ) -> "SegmentBatch":
        most = max(1, *map(len, segments))
        bounds = np.tile([0, 1], (len(texts), most, 1))
        single = np.zeros((len(texts), most, _SEGMENT_FEATURES), dtype=np.int64)
        paired = np.zeros((len(texts), most, most, _PAIR_FEATURES), dtype=np.int64)
        kinds = np.zeros((len(texts), most, len(KINDS)), dtype=np.float32)
        matches = np.zeros((len(texts), most, most), dtype=np.int64)
        for row, (words, spans) in enumerate(zip(texts, segments, strict=True)):
            if count := len(spans):
                bounds[row, :count] = spans
                single[row, :count], paired[row, :count, :count] = _features(words, spans)
                kinds[row, :count], matches[row, :count, :count] = segment_features(spans, names[row])
        single += _BUCKETS * np.arange(_SEGMENT_FEATURES)
        paired += _BUCKETS * np.arange(_PAIR_FEATURES)
        counts = np.array([max(1, len(spans)) for spans in segments])
        return cls(*(torch.from_numpy(array).to(device) for array in (bounds, counts, single, paired, kinds, matches)))

    def earlier(self) -> torch.Tensor:
        """(texts, segments, segments): whether the column is a real segment before the row's."""
        places = torch.arange(self.bounds.shape[1], device=self.bounds.device)
        return (places[:, None] > places) & (places[:, None] < self.counts[:, None, None])


def _bucket(values: np.ndarray) -> np.ndarray:
    return _STEPS.searchsorted(values, side="right")


def _shared(bags: Sequence[set[str]]) -> np.ndarray:
    """The share of the row's items that the column has too."""
    columns: dict[str, int] = {}
    members = [[columns.setdefault(item, len(columns)) for item in bag] for bag in bags]
    table = np.zeros((len(bags), len(columns)), dtype=np.float32)
    table[[row for row, items in enumerate(members) for _ in items], list(chain.from_iterable(members))] = 1
    return table @ table.T / np.maximum(table.sum(axis=1, keepdims=True), 1)


def _features(words: Sequence[str], spans: Sequence[Span]) -> tuple[np.ndarray, np.ndarray]:
    starts, ends = np.array(spans).T
    order = np.arange(len(spans))
    sentence = np.array([0, *accumulate(word == "." for word in words)])
    contents = [[word.lower() for word in words[start:end]] for start, end in spans]
    longest = [max(content, key=len) for content in contents]
    same_words = _shared([set(content) - _FUNCTION_WORDS for content in contents])
    same_spelling = _shared([{word[at : at + 5] for at in range(max(1, len(word) - 4))} for word in longest])
    likeness = np.minimum(same_spelling, same_spelling.T)
    inside = (starts[:, None] >= starts) & (ends[:, None] <= ends) & (order[:, None] != order)
    overlap = np.ceil(same_words * 5)
    paired = [
        _bucket(order[:, None] - order),
        _bucket(starts[:, None] - ends),
        _bucket(sentence[starts][:, None] - sentence[ends]),
        overlap,
        overlap.T,
        np.floor(likeness * 7.01) + 8 * np.array([len(word) > 15 for word in longest]),
        inside,
    ]
    single = [_bucket(ends - starts), inside.any(axis=1), _bucket(order), _bucket(order[::-1])]
    return np.array(single).T, np.array(paired).transpose(1, 2, 0)


def _summed(table: nn.EmbeddingBag, features: torch.Tensor) -> torch.Tensor:
    return table(features.flatten(0, -2)).unflatten(0, features.shape[:-1])


class PairScorer(nn.Module):
    def __init__(self, width: int, dropout: float, *, knows_names: bool) -> None:
        super().__init__()
        self.knows_names = knows_names
        if knows_names:
            self.kinds = nn.Linear(len(KINDS), width)
            self.matches = nn.Embedding(MATCHES, _PAIR_WIDTH)
            nn.init.normal_(self.matches.weight, std=0.3)
        self.dropout = SequenceDropout(dropout)
        self.segment = nn.Linear(7 * width, width)
        self.segment_features = nn.EmbeddingBag(_BUCKETS * _SEGMENT_FEATURES, width, mode="sum")
        self.pair_features = nn.EmbeddingBag(_BUCKETS * _PAIR_FEATURES, _PAIR_WIDTH, mode="sum")
        nn.init.normal_(self.segment_features.weight, std=0.1)
        nn.init.normal_(self.pair_features.weight, std=0.1)
        self.norm = nn.LayerNorm(width)
        self.sequence = BiLSTM(width, width)
        self.sides = nn.Linear(3 * width, 4 * _PAIR_WIDTH)
        self.hidden = nn.Sequential(nn.GELU(), nn.Linear(_PAIR_WIDTH, _PAIR_WIDTH))
        self.from_neighbours = nn.Linear(9 * PAIR_LABELS, _PAIR_WIDTH)
        self.output = nn.Sequential(nn.GELU(), nn.Linear(_PAIR_WIDTH, PAIR_LABELS))

    def forward(
        self, vectors: torch.Tensor, states: torch.Tensor, batch: SegmentBatch, rows: Sequence[int] | None = None
    ) -> list[torch.Tensor]:
        """Logits (texts, anaphors, antecedents, labels) after each round; the last is the answer.

        `rows` says which of the words' rows each text is, if they are not in step.
        """
        segments = self._segments(vectors, states, batch, range(len(states)) if rows is None else rows)
        in_context = torch.cat([segments, self.sequence(self.dropout(segments), batch.counts)], dim=-1)
        anaphor, antecedent, left, right = self.sides(self.dropout(in_context)).chunk(4, dim=-1)
        earlier = batch.earlier()
        text, row, column = earlier.nonzero(as_tuple=True)
        width = earlier.shape[1]

        def pick(side: torch.Tensor, place: torch.Tensor) -> torch.Tensor:
            return side.flatten(0, 1).index_select(0, text * width + place)

        def spread(logits: torch.Tensor) -> torch.Tensor:
            return logits.new_full((*earlier.shape, PAIR_LABELS), -30.0).index_put((text, row, column), logits)

        pairs = pick(anaphor, row) + pick(antecedent, column) + pick(left, row) * pick(right, column)
        if self.knows_names:
            pairs = pairs + self.matches(batch.matches[earlier])
        pairs = self.hidden(pairs + self.pair_features(batch.pair_features[earlier]))
        rounds = [spread(self.output(pairs))]
        for _ in range(_ROUNDS):
            neighbours = _neighbours(rounds[-1].sigmoid().detach())[earlier]
            rounds.append(spread(self.output(pairs + self.from_neighbours(neighbours))))
        return rounds

    def _segments(
        self, vectors: torch.Tensor, states: torch.Tensor, batch: SegmentBatch, rows: Sequence[int]
    ) -> torch.Tensor:
        # With the texts end to end, each segment is a bag of words.
        before = torch.tensor(rows, device=states.device)[:, None, None] * states.shape[1]
        starts, ends = (batch.bounds + before).flatten(0, 1).unbind(1)
        vectors, states, sizes = vectors.flatten(0, 1), states.flatten(0, 1), ends - starts
        offsets = sizes.cumsum(0) - sizes
        shifts = (starts - offsets).repeat_interleave(sizes)
        words = shifts + torch.arange(len(shifts), device=states.device)
        means = [nn.functional.embedding_bag(words, table, offsets, mode="mean") for table in (vectors, states)]
        joined = torch.cat([states.index_select(0, starts), states.index_select(0, ends - 1), *means], dim=-1)
        joined = joined.unflatten(0, batch.bounds.shape[:2])
        segments = self.segment(self.dropout(joined)) + _summed(self.segment_features, batch.segment_features)
        return self.norm(segments + self.kinds(batch.kinds.to(states.dtype)) if self.knows_names else segments)


def _neighbours(links: torch.Tensor) -> torch.Tensor:
    """What the last round believed around each pair. Above all: has another anaphor already used this antecedent?"""
    down, across = links.cumsum(dim=1), links.cumsum(dim=2)
    as_anaphor, as_antecedent = across[:, :, -1], down[:, -1]
    beliefs = [
        links,
        down - links,
        as_antecedent[:, None] - down,
        across - links,
        as_anaphor[:, :, None] - across,
        as_anaphor[:, None].expand_as(links),
        as_antecedent[:, :, None].expand_as(links),
        nn.functional.pad(links[:, :, 1:], (0, 0, 0, 1)),
        nn.functional.pad(links[:, :, :-1], (0, 0, 1, 0)),
    ]
    return torch.cat(beliefs, dim=-1).clamp(max=1.5)
