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
        (count, steps), dtype = rows.shape[:2], self.onward.weight_ih_l0.dtype
        if count == 1 and dtype == torch.bfloat16 and self.onward.input_size == self.onward.hidden_size:
            # In such a layer oneDNN sums a lone row in another order, which shows at this precision.
            return self.forward(rows.expand(2, -1, -1), lengths.expand(2))[:1]
        mirrored = (lengths[:, None] - 1 - torch.arange(steps, device=rows.device)) % steps
        places = (mirrored * count + torch.arange(count, device=rows.device)[:, None]).T.flatten()

        def mirror(states: torch.Tensor) -> torch.Tensor:
            return states.transpose(0, 1).flatten(0, 1).index_select(0, places).view(steps, count, -1).transpose(0, 1)

        # An LSTM keeps each step's rows together.
        inputs = rows.transpose(0, 1).to(dtype, memory_format=torch.contiguous_format).transpose(0, 1)
        states = torch.cat([self.onward(inputs)[0], mirror(self.backward(mirror(inputs))[0])], dim=-1)
        return states.to(rows.dtype)


class SequenceDropout(nn.Module):
    """Drops the same units at every step of a row."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.rate = rate

    def forward(self, rows: torch.Tensor) -> torch.Tensor:
        if not self.training:
            return rows
        return rows * nn.functional.dropout(rows.new_ones(len(rows), 1, rows.shape[-1]), self.rate)
