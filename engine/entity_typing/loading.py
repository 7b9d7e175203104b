"""Any typing model, by its name."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

import torch

from engine.caching import loaded_once
from engine.entity_typing.labelling import labels_for
from engine.entity_typing.ontology import TYPES
from engine.entity_typing.queries import Query
from engine.entity_typing.variants import ModelCard, find_checkpoint, read_card


class Model(Protocol):
    card: ModelCard

    def scores(self, queries: Sequence[Query]) -> torch.Tensor:
        """[queries, 2, types], as log-odds: that an annotator would choose each type, and that it holds."""


class RulesBaseline:
    def __init__(self, card: ModelCard) -> None:
        self.card = card

    def scores(self, queries: Sequence[Query]) -> torch.Tensor:
        labels = (labels_for(query.name, query.definition.smiles, query.kind, query.role) for query in queries)
        chances = torch.tensor([[found.get(type_id, 0.0) for type_id in TYPES] for found in labels])
        return torch.stack([chances, (chances > 0).float()], dim=1).logit(1e-4)


@loaded_once(16)
def load_model(variant: str) -> Model:
    checkpoint = find_checkpoint(variant)
    card = read_card(checkpoint)
    if card.architecture.mention == "rules":
        return RulesBaseline(card)
    if card.architecture.mention == "parts":
        from engine.entity_typing.grounded.model import GroundedModel

        return GroundedModel(card, checkpoint)
    from engine.entity_typing.model import read_model

    return read_model(checkpoint)
