"""`tuned` or one of the paper's variants, with its text side: queries in, log-odds out. To and from a checkpoint."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import msgspec
import torch

from engine.batching import in_batches
from engine.caching import BatchCache
from engine.checkpoints import Checkpoint
from engine.devices import inference, placed
from engine.entity_typing.clues import name_clues, structure_clues
from engine.entity_typing.graphs import graph_of, molecule_of
from engine.entity_typing.hashed_text import HashedText
from engine.entity_typing.network import DefinitionInput, MentionInput, TypingNetwork
from engine.entity_typing.ontology import TYPES
from engine.entity_typing.queries import Definition, Query
from engine.entity_typing.variants import Architecture, ModelCard, read_card

if TYPE_CHECKING:
    from engine.entity_typing.frozen_text import FrozenText

_ADJUSTMENTS = "adjustments"


def adjustment_inputs(logits: torch.Tensor) -> torch.Tensor:
    """What the layer that learns from human labels sees: the network's scores, and a constant."""
    return torch.nn.functional.pad(logits.sigmoid(), (0, 1), value=1.0)


class TypingModel:
    """Safe to share among threads.

    `adjustments` [fits, types, types + 1] is the one layer that learns from human labels. Only its first fit is used.
    """

    def __init__(self, card: ModelCard, text: HashedText | FrozenText) -> None:
        self.card, self.text = card, text
        self.network = TypingNetwork(card.architecture, text.size, len(TYPES))
        self.adjustments: torch.Tensor | None = None
        self._kept: BatchCache[Definition, torch.Tensor] = BatchCache(4096)

    @property
    def architecture(self) -> Architecture:
        return self.card.architecture

    def mention_inputs(self, queries: Sequence[Query]) -> list[MentionInput]:
        masked = self.text.masked(queries) if self.architecture.context else [None] * len(queries)
        return [
            MentionInput(tokens, inside, context, name_clues(query) if self.architecture.light else None)
            for query, (tokens, inside), context in zip(queries, self.text.marked(queries), masked, strict=True)
        ]

    def definition_inputs(self, definitions: Sequence[Definition]) -> list[DefinitionInput]:
        described = self.text.described([definition.words for definition in definitions])
        return [
            DefinitionInput(
                graph_of(molecule_of(definition)),
                tokens,
                token_words,
                structure_clues(definition) if self.architecture.light else None,
            )
            for definition, (tokens, token_words) in zip(definitions, described, strict=True)
        ]

    def _fused(self, definitions: Sequence[Definition]) -> dict[Definition, torch.Tensor]:
        # One at a time on a CPU: it costs little, and a kept result cannot carry a trace of its batch mates.
        fused = in_batches(
            lambda batch: [row.clone() for row in self.network.fuse(batch).features],
            self.definition_inputs(definitions),
            size_of=lambda definition: definition.size,
            on_cpu=1,
        )
        return dict(zip(definitions, fused, strict=True))

    def _definition_features(self, definitions: Sequence[Definition]) -> torch.Tensor:
        known = self._kept.get(definitions, self._fused)
        return torch.stack([known[definition] for definition in definitions])

    @inference()
    def unadjusted_logits(self, queries: Sequence[Query]) -> torch.Tensor:
        def run(batch: Sequence[Query]) -> list[torch.Tensor]:
            features = self._definition_features([query.definition for query in batch])
            return list(self.network(self.mention_inputs(batch), features).float().cpu())

        return torch.stack(in_batches(run, queries, size_of=lambda query: len(query.name), on_cpu=64))

    def logits(self, queries: Sequence[Query]) -> torch.Tensor:
        """[queries, types], in the ontology's order."""
        logits = self.unadjusted_logits(queries)
        if self.adjustments is None:
            return logits
        return logits + adjustment_inputs(logits) @ self.adjustments[0].T

    def scores(self, queries: Sequence[Query]) -> torch.Tensor:
        """It cannot tell a type that holds from one that is telling."""
        return self.logits(queries)[:, None].expand(-1, 2, -1)

    def save(self, checkpoint: Checkpoint, notes: Mapping[str, Any]) -> None:
        weights = dict(self.network.state_dict())
        if self.adjustments is not None:
            weights[_ADJUSTMENTS] = self.adjustments
        checkpoint.write({**notes, **msgspec.to_builtins(self.card)}, weights)


def _text_side(card: ModelCard) -> HashedText | FrozenText:
    if card.architecture.light:
        return HashedText()
    from engine.entity_typing.frozen_text import FrozenText, load_encoder

    return FrozenText(load_encoder(card.encoder), card.architecture.mention)


def read_model(checkpoint: Checkpoint) -> TypingModel:
    card, weights = read_card(checkpoint), checkpoint.read_weights()
    model = TypingModel(card, _text_side(card))
    model.adjustments = weights.pop(_ADJUSTMENTS, None)
    try:
        model.network.load_state_dict(weights)
    except RuntimeError as error:
        raise checkpoint.damaged(checkpoint.card) from error
    placed(model.network)
    return model
