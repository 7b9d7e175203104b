"""The parts of the grounded network. Shapes: B items, A atoms, W pieces of words, D the width, H heads, T types."""

from typing import NamedTuple

import torch
from torch import nn

from engine.entity_typing.graphs import ATOM_SLOTS
from engine.entity_typing.grounded.pieces import FROM_END, SHAPES
from engine.entity_typing.layers import Padded, ResidualGraphLayer

_POSITIONS = 96


class Looks(NamedTuple):
    """Attention in both directions. What a row lacks of one went to nothing."""

    from_words: torch.Tensor  # [B, H, W, A]
    from_atoms: torch.Tensor  # [B, H, A, W]


def _feed_forward(size: int, width: int) -> nn.Module:
    return nn.Sequential(nn.Linear(size, width), nn.ReLU(), nn.Linear(width, width))


def _softmax_with_nothing(energies: torch.Tensor, nothing: torch.Tensor, real: torch.Tensor) -> torch.Tensor:
    """Over the last axis and one further place, which holds nothing and is dropped."""
    offered = torch.cat([energies.masked_fill(~real, -torch.inf), nothing.expand(*energies.shape[:-1], 1)], dim=-1)
    return offered.softmax(-1)[..., :-1]


class GraphLayers(nn.Module):
    def __init__(self, width: int, layers: int) -> None:
        super().__init__()
        self.layers = nn.ModuleList(ResidualGraphLayer(width) for _ in range(layers))

    def forward(self, atoms: Padded, edges: torch.Tensor) -> Padded:
        nodes = atoms.values[atoms.real]
        for layer in self.layers:
            nodes = layer(nodes, edges)
        return Padded(torch.zeros_like(atoms.values).index_put((atoms.real,), nodes), atoms.real)


class AtomEncoder(nn.Module):
    def __init__(self, width: int, layers: int) -> None:
        super().__init__()
        self.features = nn.Embedding(ATOM_SLOTS, width)
        nn.init.normal_(self.features.weight, std=0.3)
        self.layers = GraphLayers(width, layers)

    def forward(self, atoms: Padded, edges: torch.Tensor) -> Padded:
        return self.layers(Padded(self.features(atoms.values).sum(2), atoms.real), edges)


class WordEncoder(nn.Module):
    """Each layer sees a piece's two neighbours at twice the distance of the last."""

    def __init__(self, width: int, vocabulary: int, layers: int, dropout: float) -> None:
        super().__init__()
        self.features = nn.Embedding(vocabulary + SHAPES + FROM_END, width)
        nn.init.normal_(self.features.weight, std=0.3)
        self.register_buffer("offsets", torch.tensor([0, vocabulary, vocabulary + SHAPES]), persistent=False)
        self.layers = nn.ModuleList(_feed_forward(3 * width, width) for _ in range(layers))
        self.norms = nn.ModuleList(nn.LayerNorm(width) for _ in range(layers))
        self.dropout = nn.Dropout(dropout)

    def forward(self, pieces: Padded) -> Padded:
        states = self.dropout(self.features(pieces.values + self.offsets).sum(2))
        for depth, (layer, norm) in enumerate(zip(self.layers, self.norms, strict=True)):
            step, states = 2**depth, states * pieces.real[..., None]
            edged = nn.functional.pad(states, (0, 0, step, step))
            states = norm(states + layer(torch.cat([edged[:, : -2 * step], states, edged[:, 2 * step :]], dim=2)))
        return Padded(states, pieces.real)


class CrossAttention(nn.Module):
    """Words and atoms look at each other, by one table of how well each pair fits."""

    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.of_words, self.of_atoms = (nn.Linear(width, 2 * width + heads) for _ in range(2))
        self.to_words, self.to_atoms = (_feed_forward(2 * width + heads, width) for _ in range(2))
        self.word_norm, self.atom_norm = nn.LayerNorm(width), nn.LayerNorm(width)

    def _projected(self, layer: nn.Module, states: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        keys, values, nothing = layer(states).split([states.shape[2], states.shape[2], self.heads], dim=2)
        keys, values = (part.unflatten(2, (self.heads, -1)).transpose(1, 2) for part in (keys, values))
        return keys, values, nothing.mT[..., None]

    @staticmethod
    def _taken(layer: nn.Module, states: torch.Tensor, weights: torch.Tensor, values: torch.Tensor) -> torch.Tensor:
        gathered = (weights @ values).transpose(1, 2).flatten(2)
        return states + layer(torch.cat([states, gathered, weights.sum(3).mT], dim=2))

    def forward(
        self, words: Padded, atoms: Padded, *, uniform: bool = False, keep_atoms: bool = False
    ) -> tuple[Padded, Padded, Looks]:
        """With `keep_atoms` only the words look, which is half the work."""
        word_keys, word_values, word_nothing = self._projected(self.of_words, words.values)
        atom_keys, atom_values, atom_nothing = self._projected(self.of_atoms, atoms.values)
        sharpness = 0 if uniform else 1
        fits = word_keys * (sharpness * word_keys.shape[-1] ** -0.5) @ atom_keys.mT
        from_words = _softmax_with_nothing(fits, sharpness * word_nothing, atoms.real[:, None, None])
        new_words = Padded(
            self.word_norm(self._taken(self.to_words, words.values, from_words, atom_values)), words.real
        )
        if keep_atoms:
            return new_words, atoms, Looks(from_words, torch.empty(0))
        from_atoms = _softmax_with_nothing(fits.mT, sharpness * atom_nothing, words.real[:, None, None])
        new_atoms = self.atom_norm(self._taken(self.to_atoms, atoms.values, from_atoms, word_values))
        return new_words, Padded(new_atoms, atoms.real), Looks(from_words, from_atoms)


class Refinement(nn.Module):
    """One more round. What each side has learned of the other spreads along the name and along the bonds, which is
    how one "chloro" finds out that its chlorine is on the ring that "phenyl" names."""

    def __init__(self, width: int, heads: int, graph_layers: int) -> None:
        super().__init__()
        self.positions = nn.Embedding(_POSITIONS, width)
        nn.init.normal_(self.positions.weight, std=0.1)
        self.along_words = nn.LSTM(width, width // 2, batch_first=True, bidirectional=True)
        self.norm = nn.LayerNorm(width)
        self.along_bonds = GraphLayers(width, graph_layers)
        self.attention = CrossAttention(width, heads)

    def forward(self, words: Padded, atoms: Padded, edges: torch.Tensor) -> tuple[Padded, Padded, Looks]:
        states = words.values + self.positions(torch.arange(words.real.shape[1], device=edges.device) % _POSITIONS)
        # Padding is read as if it were blank pieces, which is several times as fast as packing.
        blanked = nn.functional.pad(states * words.real[..., None], (0, 0, 0, 1))
        read = self.along_words(blanked)[0][:, :-1]
        return self.attention(Padded(self.norm(states + read), words.real), self.along_bonds(atoms, edges))


class TypeQueries(nn.Module):
    """Each type's query looks over one side, and gathers a few numbers from where it looks."""

    def __init__(self, width: int, types: int, gathered: int) -> None:
        super().__init__()
        self.fits = nn.Linear(width, types)
        self.values = nn.Linear(width, width // 2)
        self.readings = nn.Parameter(torch.randn(types, width // 2, gathered - 1) * (width // 2) ** -0.5)

    def forward(self, side: Padded, *, uniform: bool = False) -> tuple[torch.Tensor, torch.Tensor]:
        """[B, T, gathered], whose last number is how much it found at all; and the attention [B, T, places]."""
        fits = self.fits(side.values).mT * (0 if uniform else 2)
        weights = _softmax_with_nothing(fits, fits.new_zeros(1), side.real[:, None])
        found = torch.einsum("btd,tdg->btg", weights @ self.values(side.values), self.readings)
        return torch.cat([found, 4 * weights.sum(2, keepdim=True) - 2], dim=2), weights


class TypeScorer(nn.Module):
    """Whether a type holds comes from what its own queries gathered. Which are the most telling depends on them all."""

    def __init__(self, types: int, gathered: int, hidden: int, dropout: float) -> None:
        super().__init__()
        self.own = nn.Parameter(torch.randn(types, gathered, 2) * gathered**-0.5)
        self.bias = nn.Parameter(torch.full((types, 2), -2.0))
        self.rivalry = nn.Sequential(
            nn.Linear(types * gathered, hidden), nn.ReLU(), nn.Dropout(dropout), nn.Linear(hidden, types)
        )

    def forward(self, gathered: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        holds, telling = (torch.einsum("btg,tgo->bto", gathered, self.own) + self.bias).unbind(2)
        return telling + self.rivalry(gathered.flatten(1)), holds
