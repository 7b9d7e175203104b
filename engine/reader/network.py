"""The reader: two BiLSTM layers find the names; a third, told what the linker made of them, finds all the rest."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from msgspec import Struct
from torch import nn

from engine.reader.encoder import PieceEncoder, encoder_states, new_encoder
from engine.reader.features import DEPTHS, SPELLING_BUCKETS, WordBatch
from engine.reader.layers import BiLSTM, SequenceDropout
from engine.reader.name_features import VALUES, WORD_FEATURES
from engine.reader.pairs import PairScorer
from engine.reader.tags import PARTS, PHASES, ROLES, tag_count
from engine.spans import Span

_POINTER_WIDTH = 64


class ReaderConfig(Struct, frozen=True):
    """A checkpoint of format 1 has none of the fields after `dropout`, so their defaults describe it."""

    piece_count: int
    piece_width: int
    encoder: dict[str, Any] | None = None  # format 1: a Transformer's configuration, in place of the piece vectors
    spelling_width: int = 96
    width: int = 192
    dropout: float = 0.3
    knows_names: bool = False
    transformer: dict[str, Any] | None = None  # the configuration of one that adds to the piece vectors


class WordStates(NamedTuple):
    """Each but `lengths` is (texts, words, features)."""

    vectors: torch.Tensor
    lower: torch.Tensor
    upper: torch.Tensor
    mixed: torch.Tensor
    chemical_tags: torch.Tensor
    lengths: torch.Tensor


class PhraseStates(NamedTuple):
    """Each is (texts, words, features)."""

    vectors: torch.Tensor
    states: torch.Tensor
    mention_tags: torch.Tensor  # outermost segments, with the paper's tags for discontinuous mentions
    nested_tags: torch.Tensor  # segments inside another
    pointers: torch.Tensor  # the word as a segment's first, then as its last
    # A name's role, the phase, and whether an entry begins. A checkpoint of format 1 has none.
    structure: tuple[torch.Tensor, ...]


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
            self.encoder = new_encoder(config.encoder)
        else:
            self.register_buffer("piece_vectors", torch.zeros(config.piece_count, config.piece_width))
        if config.transformer:
            self.transformer = PieceEncoder(config.transformer, config.piece_count, width)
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
        self.pairs = PairScorer(width, config.dropout, knows_names=config.knows_names)
        if config.knows_names:
            self.names = nn.EmbeddingBag(VALUES * WORD_FEATURES, width, mode="sum")
            nn.init.normal_(self.names.weight, std=0.1)
            self.informed = BiLSTM(width, width // 2)
            self.lift = nn.Linear(width, 2 * width)
            self.structure = nn.Linear(width, len(ROLES) + len(PHASES) + 2)

    def forward(self, batch: WordBatch) -> WordStates:
        spelling = self.from_spelling(self.spelling(batch.spelling, batch.spelling_offsets))[batch.words]
        vectors = self._drop_words(spelling) + self._drop_words(self._pieces(batch)) + self.depth(batch.depths)
        if self.config.transformer:
            vectors = vectors + self.transformer(batch)
        vectors = self.norm(vectors)
        lower = self.lower(self.dropout(vectors), batch.lengths)
        upper = lower + self.upper(self.dropout(lower), batch.lengths)
        mixed = self.mix(self.dropout(torch.cat([upper, vectors], dim=-1)))
        return WordStates(vectors, lower, upper, mixed, self.chemical_tagger(mixed), batch.lengths)

    def phrases(self, words: WordStates, names: torch.Tensor) -> PhraseStates:
        """`names` is (texts, words, features), from `word_features`."""
        vectors, states, mixed, structure = words.vectors, words.upper, words.mixed, ()
        if self.config.knows_names:
            known = self.names(names.flatten(0, 1)).unflatten(0, names.shape[:2])
            informed = self.informed(mixed + known, words.lengths)
            vectors, states, mixed = vectors + known, states + self.lift(informed), mixed + informed
            structure = self.structure(mixed).split([len(ROLES), len(PHASES), 2], dim=-1)
        tags = self.mention_tagger(mixed), self.nested_tagger(mixed)
        return PhraseStates(vectors, states, *tags, self.pointer(self.dropout(states)), structure)

    def narrow(self) -> None:
        """Puts the layers that take most of the time in bfloat16."""
        for layer in (self.lower, self.upper, self.informed):
            layer.bfloat16()

    def _drop_words(self, vectors: torch.Tensor) -> torch.Tensor:
        if not self.training:
            return vectors
        return vectors * (torch.rand(*vectors.shape[:2], 1, device=vectors.device) > self.config.dropout / 2)

    def _pieces(self, batch: WordBatch) -> torch.Tensor:
        if self.config.encoder:
            return self.from_pieces(encoder_states(self.encoder, batch))
        return self.from_pieces(self.piece_vectors[batch.pieces].flatten(1))[batch.words]
