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
        if len(rows) == 1 and rows.dtype == torch.bfloat16:
            # oneDNN sums a lone row in another order, which shows at this precision.
            return self.forward(rows.expand(2, -1, -1), lengths.expand(2))[:1]
        count, steps = rows.shape[:2]
        mirrored = (lengths[:, None] - 1 - torch.arange(steps, device=rows.device)) % steps
        texts = torch.arange(count, device=rows.device)[:, None]

        def mirror(states: torch.Tensor) -> torch.Tensor:
            """An LSTM keeps each step's rows together, so they are picked in that order."""
            picked = states.transpose(0, 1).flatten(0, 1).index_select(0, (mirrored * count + texts).T.flatten())
            return picked.unflatten(0, (steps, count)).transpose(0, 1)

        rows = rows.transpose(0, 1).contiguous().transpose(0, 1)
        return torch.cat([self.onward(rows)[0], mirror(self.backward(mirror(rows))[0])], dim=-1)


class SequenceDropout(nn.Module):
    """Drops the same units at every step of a row."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.rate = rate

    def forward(self, rows: torch.Tensor) -> torch.Tensor:
        if not self.training:
            return rows
        return rows * nn.functional.dropout(rows.new_ones(len(rows), 1, rows.shape[-1]), self.rate)
