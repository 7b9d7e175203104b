"""The reader: word vectors, two BiLSTM layers, three taggers and a scorer for pairs of segments."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from msgspec import Struct
from torch import nn

from engine.reader.features import DEPTHS, SPELLING_BUCKETS, WordBatch
from engine.reader.layers import BiLSTM, SequenceDropout
from engine.reader.pairs import PairScorer
from engine.reader.tags import PARTS, tag_count
from engine.spans import Span

_POINTER_WIDTH = 64
_ENCODER_WINDOW = 250  # words, at two pieces each


class ReaderConfig(Struct, frozen=True):
    piece_count: int
    piece_width: int
    # A Transformers configuration, where the encoder's layers are fine-tuned. Otherwise only its vectors are used.
    encoder: dict[str, Any] | None = None
    spelling_width: int = 96
    width: int = 192
    dropout: float = 0.3


class WordStates(NamedTuple):
    """Each is (texts, words, features)."""

    vectors: torch.Tensor
    lower: torch.Tensor
    upper: torch.Tensor
    chemical_tags: torch.Tensor
    mention_tags: torch.Tensor  # outermost segments, with the paper's tags for discontinuous mentions
    nested_tags: torch.Tensor  # segments inside another
    pointers: torch.Tensor  # the word as a segment's first, then as its last


def boundary_agreement(pointers: torch.Tensor, segments: Sequence[Span]) -> torch.Tensor:
    """For each segment, log P(last word | first) + log P(first | last)."""
    as_first, as_last = pointers.float().chunk(2, dim=-1)
    places = torch.arange(len(pointers), device=pointers.device)
    first, end = torch.tensor(segments, dtype=torch.long, device=pointers.device).reshape(-1, 2).unbind(1)

    def pointing(
        own: torch.Tensor, others: torch.Tensor, at: torch.Tensor, to: torch.Tensor, direction: int
    ) -> torch.Tensor:
        sources, row = at.unique(return_inverse=True)
        width = direction * (places - sources[:, None])
        logits = own[sources] @ others.T / _POINTER_WIDTH**0.5 - width.clamp(min=0).log1p()
        return logits.masked_fill(width < 0, -1e4).log_softmax(1)[row, to]

    return pointing(as_first, as_last, first, end - 1, 1) + pointing(as_last, as_first, end - 1, first, -1)


class ReaderNetwork(nn.Module):
    def __init__(self, config: ReaderConfig) -> None:
        super().__init__()
        self.config = config
        width = config.width
        self.spelling = nn.EmbeddingBag(SPELLING_BUCKETS, config.spelling_width, mode="sum")
        nn.init.normal_(self.spelling.weight, std=0.05)
        if config.encoder:
            from transformers import AutoConfig, AutoModel

            self.encoder = AutoModel.from_config(AutoConfig.for_model(**config.encoder))
        else:
            self.register_buffer("piece_vectors", torch.zeros(config.piece_count, config.piece_width))
        self.from_pieces = nn.Linear(2 * config.piece_width, width)
        self.from_spelling = nn.Linear(config.spelling_width, width)
        self.depth = nn.Embedding(DEPTHS, width)
        nn.init.normal_(self.depth.weight, std=0.2)
        self.norm = nn.LayerNorm(width)
        self.dropout = SequenceDropout(config.dropout)
        self.lower = BiLSTM(width, width)
        self.upper = BiLSTM(2 * width, width)
        self.mix = nn.Sequential(nn.Linear(3 * width, width), nn.GELU())
        self.chemical_tagger = nn.Linear(width, tag_count(1))
        self.mention_tagger = nn.Linear(width, tag_count(len(PARTS)))
        self.nested_tagger = nn.Linear(width, tag_count(1))
        self.pointer = nn.Linear(2 * width, 2 * _POINTER_WIDTH)
        self.pairs = PairScorer(width, config.dropout)

    def forward(self, batch: WordBatch) -> WordStates:
        spelling = self.from_spelling(self.spelling(batch.spelling, batch.spelling_offsets))[batch.words]
        vectors = self.norm(
            self._drop_words(spelling) + self._drop_words(self._pieces(batch)) + self.depth(batch.depths)
        )
        lower = self.lower(self.dropout(vectors), batch.lengths)
        upper = lower + self.upper(self.dropout(lower), batch.lengths)
        mixed = self.mix(self.dropout(torch.cat([upper, vectors], dim=-1)))
        tags = self.chemical_tagger(mixed), self.mention_tagger(mixed), self.nested_tagger(mixed)
        return WordStates(vectors, lower, upper, *tags, self.pointer(self.dropout(upper)))

    def _drop_words(self, vectors: torch.Tensor) -> torch.Tensor:
        if not self.training:
            return vectors
        return vectors * (torch.rand(*vectors.shape[:2], 1, device=vectors.device) > self.config.dropout / 2)

    def _pieces(self, batch: WordBatch) -> torch.Tensor:
        if not self.config.encoder:
            return self.from_pieces(self.piece_vectors[batch.pieces].flatten(1))[batch.words]
        real = torch.arange(batch.words.shape[1], device=batch.words.device) < batch.lengths[:, None]
        windows = zip(batch.words.split(_ENCODER_WINDOW, 1), real.split(_ENCODER_WINDOW, 1), strict=True)
        states = [
            self.encoder(batch.pieces[words].flatten(1), attention_mask=mask.repeat_interleave(2, 1)).last_hidden_state
            for words, mask in windows
        ]
        return self.from_pieces(torch.cat(states, 1).reshape(*batch.words.shape, -1))
