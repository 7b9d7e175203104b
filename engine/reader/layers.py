"""Layers that the tagger and the pair scorer share."""

import torch
from torch import nn


class BiLSTM(nn.Module):
    """Two one-way LSTMs over padded rows. Packed sequences give the same result, at half the speed on a CPU."""

    def __init__(self, inputs: int, width: int) -> None:
        super().__init__()
        self.onward = nn.LSTM(inputs, width, batch_first=True)
        self.backward = nn.LSTM(inputs, width, batch_first=True)

    def forward(self, rows: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        """(batch, steps, inputs) to (batch, steps, 2 * width). Padding never reaches a real step."""
        batch = torch.arange(len(rows), device=rows.device)[:, None]
        mirrored = (lengths[:, None] - 1 - torch.arange(rows.shape[1], device=rows.device)) % rows.shape[1]
        backward = self.backward(rows[batch, mirrored])[0][batch, mirrored]
        return torch.cat([self.onward(rows)[0], backward], dim=-1)


class SequenceDropout(nn.Module):
    """Drops the same units at every step of a row."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.rate = rate

    def forward(self, rows: torch.Tensor) -> torch.Tensor:
        if not self.training:
            return rows
        return rows * nn.functional.dropout(rows.new_ones(len(rows), 1, rows.shape[-1]), self.rate)
