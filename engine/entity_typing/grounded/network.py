"""The grounded network, from its parts. Types need only the first round; pictures take them all."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import nn

from engine.entity_typing.graphs import Graph, joined
from engine.entity_typing.grounded import parts
from engine.entity_typing.grounded.parts import Looks
from engine.entity_typing.layers import Padded
from engine.entity_typing.variants import Architecture

LOCANTS = 14
OUTSIDE, BEGINS, CONTINUES = range(3)
_GATHERED = 4


class Batch(NamedTuple):
    pieces: Padded
    atoms: Padded
    edges: torch.Tensor

    @classmethod
    def of(cls, items: Sequence[tuple[np.ndarray, Graph]], device: torch.device) -> "Batch":
        pieces = Padded.of([torch.from_numpy(features).long() for features, _ in items])
        atoms = Padded.of([graph.atoms for _, graph in items])
        moved = (Padded(side.values.to(device), side.real.to(device)) for side in (pieces, atoms))
        return cls(next(moved), next(moved), joined([graph for _, graph in items]).edges.to(device))


class Typed(NamedTuple):
    telling: torch.Tensor  # [B, T] log-odds that an annotator would choose the type
    holds: torch.Tensor  # [B, T] log-odds that it is true
    on_atoms: torch.Tensor  # [B, T, A]
    on_words: torch.Tensor  # [B, T, W]


class Grounded(NamedTuple):
    looks: list[Looks]  # of each round; the last is shown
    boundaries: torch.Tensor  # [B, W, 3]: outside any part, its first piece, or a later one
    locants: torch.Tensor  # [B, A, LOCANTS]; learning these teaches it to count round a ring


class GroundedNetwork(nn.Module):
    def __init__(
        self,
        words: parts.WordEncoder,
        atoms: parts.AtomEncoder,
        attention: parts.CrossAttention,
        refinements: Sequence[parts.Refinement],
        queries: tuple[parts.TypeQueries, parts.TypeQueries],
        scorer: parts.TypeScorer,
    ) -> None:
        super().__init__()
        self.words, self.atoms, self.attention, self.scorer = words, atoms, attention, scorer
        self.refinements, (self.atom_queries, self.word_queries) = nn.ModuleList(refinements), queries
        width = words.features.embedding_dim
        self.boundaries, self.locants = nn.Linear(width, 3), nn.Linear(width, LOCANTS)

    def types(self, batch: Batch, *, uniform: bool = False) -> Typed:
        """What an atom is does not depend on what it is called, so only the words learn from the first round."""
        atoms = self.atoms(batch.atoms, batch.edges)
        words, _, _ = self.attention(self.words(batch.pieces), atoms, uniform=uniform, keep_atoms=True)
        from_atoms, on_atoms = self.atom_queries(atoms, uniform=uniform)
        from_words, on_words = self.word_queries(words, uniform=uniform)
        telling, holds = self.scorer(torch.cat([from_atoms, from_words], dim=2))
        return Typed(telling, holds, on_atoms, on_words)

    def ground(self, batch: Batch) -> Grounded:
        atoms = self.atoms(batch.atoms, batch.edges)
        words, atoms, first = self.attention(self.words(batch.pieces), atoms)
        looks = [first]
        for refinement in self.refinements:
            words, atoms, newest = refinement(words, atoms, batch.edges)
            looks.append(newest)
        return Grounded(looks, self.boundaries(words.values), self.locants(atoms.values))


def build(architecture: Architecture, vocabulary: int, types: int) -> GroundedNetwork:
    width, heads = architecture.width, architecture.heads
    return GroundedNetwork(
        parts.WordEncoder(width, vocabulary, 3, architecture.dropout),
        parts.AtomEncoder(width, architecture.graph_layers),
        parts.CrossAttention(width, heads),
        [parts.Refinement(width, heads, 2) for _ in range(architecture.rounds - 1)],
        (parts.TypeQueries(width, types, _GATHERED), parts.TypeQueries(width, types, _GATHERED)),
        parts.TypeScorer(types, 2 * _GATHERED, 2 * width, architecture.dropout),
    )
