"""The network's parts. Shapes: B items, L tokens, D the width."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence, pad_sequence

from engine.entity_typing.graphs import BOND_SLOTS


class Padded(NamedTuple):
    values: torch.Tensor  # [B, L, ...]
    real: torch.Tensor  # [B, L], false on padding

    @classmethod
    def of(cls, rows: Sequence[torch.Tensor]) -> "Padded":
        values = pad_sequence(list(rows), batch_first=True)
        lengths = torch.tensor([len(row) for row in rows], device=values.device)
        return cls(values, torch.arange(values.shape[1], device=values.device) < lengths[:, None])

    def mean(self) -> torch.Tensor:
        weights = self.real.to(self.values.dtype)
        return (weights[:, None] @ self.values)[:, 0] / weights.sum(1, keepdim=True)

    def max(self) -> torch.Tensor:
        return self.values.masked_fill(~self.real[..., None], -torch.inf).max(1).values

    def attended(self, energies: torch.Tensor) -> torch.Tensor:
        """The mean under a softmax of `energies` [B, L, 1]."""
        return (energies.masked_fill(~self.real[..., None], -torch.inf).softmax(1) * self.values).sum(1)


class ResidualGraphLayer(nn.Module):
    """A GIN layer with edge features, as in equation 2, made to stack."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.bonds = nn.Embedding(BOND_SLOTS, width)
        self.network = nn.Sequential(nn.Linear(width, 2 * width), nn.ReLU(), nn.Linear(2 * width, width))
        self.norm = nn.LayerNorm(width)

    def forward(self, nodes: torch.Tensor, edges: torch.Tensor) -> torch.Tensor:
        sources, targets, bond_types = edges
        messages = (nodes.index_select(0, sources) + self.bonds(bond_types)).relu()
        return self.norm(nodes + self.network(nodes.index_add(0, targets, messages)))


class CrossModalLayer(nn.Module):
    """Equation 4: one Transformer layer, which also returns the attention that it used."""

    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.projections = nn.Linear(width, 3 * width)
        self.merge = nn.Linear(width, width)
        self.network = nn.Sequential(nn.Linear(width, width), nn.ReLU(), nn.Linear(width, width))
        self.first_norm, self.second_norm = nn.LayerNorm(width), nn.LayerNorm(width)

    def forward(self, stacked: Padded) -> tuple[Padded, torch.Tensor]:
        """The attention is [B, heads, L, L], from each row to each column."""
        queries, keys, values = (
            self.projections(stacked.values).unflatten(2, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)
        )
        energies = queries * queries.shape[-1] ** -0.5 @ keys.mT
        attention = energies.masked_fill(~stacked.real[:, None, None], -torch.inf).softmax(-1)
        states = self.first_norm(stacked.values + self.merge((attention @ values).transpose(1, 2).flatten(2)))
        return Padded(self.second_norm(states + self.network(states)), stacked.real), attention


class MarkerMention(nn.Module):
    """The first token stands for the whole mention; the name's own tokens are pooled beside it."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.size = 3 * width

    def forward(self, tokens: Padded, inside: torch.Tensor) -> torch.Tensor:
        active = Padded(tokens.values.relu(), tokens.real)
        return torch.cat([tokens.values[:, 0], active.mean(), active.max()], dim=1)


class RecurrentMention(nn.Module):
    """The Bi-LSTM baseline: the mean of the sentence's states beside the mean of the mention's."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.size = 2 * width
        self.lstm = nn.LSTM(width, width // 2, batch_first=True, bidirectional=True)

    def forward(self, tokens: Padded, inside: torch.Tensor) -> torch.Tensor:
        packed = pack_padded_sequence(tokens.values, tokens.real.sum(1).cpu(), batch_first=True, enforce_sorted=False)
        states, _ = pad_packed_sequence(self.lstm(packed)[0], batch_first=True)
        return torch.cat([Padded(states, tokens.real).mean(), Padded(states, inside).mean()], dim=1)


class AttentiveMention(nn.Module):
    """Lin and Ji's two steps: attention over the mention, then over the sentence, knowing mention and distance."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.size = 2 * width
        self.mention_energy = nn.Sequential(nn.Linear(width, width // 4), nn.Tanh(), nn.Linear(width // 4, 1))
        self.context_energy = nn.Sequential(nn.Linear(2 * width + 1, width // 4), nn.Tanh(), nn.Linear(width // 4, 1))

    def forward(self, tokens: Padded, inside: torch.Tensor) -> torch.Tensor:
        states = tokens.values.relu()
        mention = Padded(states, inside).attended(self.mention_energy(states))
        places = torch.arange(states.shape[1], device=states.device)
        distances = (places[:, None] - places).abs().where(inside[:, None], len(places)).amin(2)
        nearness = (1 - 0.1 * distances).clamp(min=0).to(states.dtype)
        clues = torch.cat([states, mention[:, None].expand_as(states), nearness[..., None]], dim=2)
        return torch.cat([mention, Padded(states, tokens.real).attended(self.context_energy(clues))], dim=1)


class LatentTypeClassifier(nn.Module):
    """Lin and Ji's hybrid: a score for each type, plus one decoded from a few latent types that tie them together."""

    def __init__(self, size: int, types: int, latent_types: int = 16) -> None:
        super().__init__()
        self.direct = nn.Linear(size, types)
        self.latent = nn.Sequential(nn.Linear(size, latent_types), nn.Linear(latent_types, types, bias=False))
        self.latent_share = nn.Parameter(torch.tensor([0.1]))

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        return self.direct(features) + self.latent_share * self.latent(features)
