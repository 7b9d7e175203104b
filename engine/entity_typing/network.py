"""Equations 1 to 7 of Sun et al. 2021, with a switch on each part. Shapes: B items, D the width, T types."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import nn

from engine.entity_typing import layers
from engine.entity_typing.clues import NAME_CLUES, STRUCTURE_CLUES
from engine.entity_typing.graphs import ATOM_SLOTS, Graph, joined
from engine.entity_typing.hashed_text import BagEmbedding
from engine.entity_typing.layers import Padded
from engine.entity_typing.variants import Architecture

_MENTION_LAYERS: dict[str, type[nn.Module]] = {"bilstm": layers.RecurrentMention, "latent": layers.AttentiveMention}


class MentionInput(NamedTuple):
    marked: torch.Tensor  # [tokens, ...], from the text side
    inside: torch.Tensor  # [tokens], true within the mention
    masked: torch.Tensor | None  # [1, ...]
    clues: torch.Tensor | None


class DefinitionInput(NamedTuple):
    graph: Graph
    tokens: torch.Tensor  # [tokens, ...]; the first stands for the whole description
    token_words: list[int | None]
    clues: torch.Tensor | None

    @property
    def size(self) -> int:
        return len(self.graph.atoms) + len(self.tokens)


class Fused(NamedTuple):
    """Rows and columns hold each item's atoms, padded to `first_token`, and then its tokens."""

    features: torch.Tensor  # [B, ...]: equation 6
    states: torch.Tensor | None = None  # [B, rows, D]
    attention: torch.Tensor | None = None  # [B, heads, rows, rows]
    first_token: int = 0


def _graph_layers(architecture: Architecture) -> nn.ModuleList:
    if architecture.light:
        return nn.ModuleList(layers.ResidualGraphLayer(architecture.width) for _ in range(architecture.graph_layers))
    from engine.entity_typing.paper_graph_layer import PaperGraphLayer

    return nn.ModuleList(PaperGraphLayer(architecture.width) for _ in range(architecture.graph_layers))


class TypingNetwork(nn.Module):
    def __init__(self, architecture: Architecture, text_size: int, types: int) -> None:
        super().__init__()
        self.architecture = architecture
        width = architecture.width
        self.bags = BagEmbedding() if architecture.light else None
        self.mention_input = nn.Linear(text_size, width)
        self.mention = _MENTION_LAYERS.get(architecture.mention, layers.MarkerMention)(width)
        if architecture.context:
            self.context_input = nn.Linear(text_size, width)
        if architecture.graph:
            self.atoms = nn.Embedding(ATOM_SLOTS, width)
            nn.init.normal_(self.atoms.weight, std=0.3 if architecture.light else 0.1)
            self.graph_layers = _graph_layers(architecture)
        if architecture.description:
            self.description_input = nn.Sequential(nn.Linear(text_size, width), nn.LayerNorm(width))
        if architecture.cross_modal:
            self.cross_modal = layers.CrossModalLayer(width, architecture.heads)
        parts = architecture.context + architecture.graph + architecture.description + architecture.cross_modal
        self.dropout = nn.Dropout(architecture.dropout)
        clues = NAME_CLUES + STRUCTURE_CLUES if architecture.light else 0
        self.classifier = self._classifier(self.mention.size + parts * width + clues, types)

    def _classifier(self, size: int, types: int) -> nn.Module:
        if self.architecture.mention == "latent":
            return layers.LatentTypeClassifier(size, types)
        if self.architecture.mention == "bilstm":
            return nn.Linear(size, types)
        hidden = (4 if self.architecture.light else 2) * self.architecture.width
        return nn.Sequential(nn.Linear(size, hidden), nn.ReLU(), nn.Linear(hidden, types))

    def _floats(self, values: torch.Tensor) -> torch.Tensor:
        return values.to(self.mention_input.weight)

    def _embed(self, rows: Sequence[torch.Tensor], projection: nn.Module) -> Padded:
        tokens = torch.cat(list(rows))
        vectors = self.bags(tokens.to(self.bags.vectors.device)) if self.bags else self._floats(tokens)
        return Padded.of(projection(vectors).split([len(row) for row in rows]))

    def _nodes(self, graphs: Sequence[Graph]) -> Padded:
        atoms, edges = (part.to(self.atoms.weight.device) for part in joined(graphs))
        nodes = self.atoms(atoms).sum(1)
        for layer in self.graph_layers:
            nodes = layer(nodes, edges)
        return Padded.of(nodes.split([len(graph.atoms) for graph in graphs]))

    def fuse(self, definitions: Sequence[DefinitionInput]) -> Fused:
        """Equations 2 to 6. They do not see the sentence, so a molecule's result can be kept."""
        features = [self._floats(torch.zeros(len(definitions), 0))]
        if self.architecture.graph:
            nodes = self._nodes([definition.graph for definition in definitions])
            features.append(nodes.mean())
        if self.architecture.description:
            tokens = self._embed([definition.tokens for definition in definitions], self.description_input)
            # Hashed words have no context, so no first token can speak for the rest.
            features.append(tokens.mean() if self.architecture.light else tokens.values[:, 0])
        if self.architecture.light:
            features.append(self._floats(torch.stack([definition.clues for definition in definitions])))
        if not self.architecture.cross_modal:
            return Fused(torch.cat(features, dim=1))
        stacked = Padded(torch.cat([nodes.values, tokens.values], dim=1), torch.cat([nodes.real, tokens.real], dim=1))
        states, attention = self.cross_modal(stacked)
        return Fused(torch.cat([states.mean(), *features], dim=1), states.values, attention, nodes.values.shape[1])

    def forward(self, mentions: Sequence[MentionInput], definition_features: torch.Tensor) -> torch.Tensor:
        """Equation 7, before its sigmoid: [B, T]."""
        marked = self._embed([mention.marked for mention in mentions], self.mention_input)
        inside = nn.utils.rnn.pad_sequence([mention.inside for mention in mentions], batch_first=True)
        features = [self.mention(marked, inside.to(marked.real.device)), definition_features]
        if self.architecture.context:
            features.append(self._embed([mention.masked for mention in mentions], self.context_input).values[:, 0])
        if self.architecture.light:
            features.append(self._floats(torch.stack([mention.clues for mention in mentions])))
        return self.classifier(self.dropout(torch.cat(features, dim=1)))
