"""A Transformer beneath the reader. It sees the first and the last piece of each word."""

from typing import Any

import torch
from torch import nn

from engine.reader.features import WordBatch

_WINDOW = 250  # words, at two pieces each
# The first rows of the Transformer's vocabulary.
UNKNOWN_PIECE, OPENING_PIECE = 1, 2


def new_encoder(config: dict[str, Any]) -> nn.Module:
    from transformers import AutoConfig, AutoModel

    return AutoModel.from_config(AutoConfig.for_model(**config))


def _windows(batch: WordBatch) -> list[tuple[torch.Tensor, torch.Tensor]]:
    """Pieces as (texts, words, 2), and which of the words are real."""
    real = torch.arange(batch.words.shape[1], device=batch.words.device) < batch.lengths[:, None]
    return list(zip(batch.pieces[batch.words].split(_WINDOW, 1), real.split(_WINDOW, 1), strict=True))


def encoder_states(encoder: nn.Module, batch: WordBatch) -> torch.Tensor:
    """As a checkpoint of format 1 reads: a word of one piece is shown twice."""
    states = [
        encoder(pieces.flatten(1), attention_mask=real.repeat_interleave(2, 1)).last_hidden_state
        for pieces, real in _windows(batch)
    ]
    return torch.cat(states, 1).reshape(*batch.words.shape, -1)


class PieceEncoder(nn.Module):
    """Its vocabulary is cut down to the pieces of the training text, which would otherwise be half its size."""

    def __init__(self, config: dict[str, Any], piece_count: int, width: int) -> None:
        super().__init__()
        self.encoder = new_encoder(config)
        self.register_buffer("rows", torch.full((piece_count,), UNKNOWN_PIECE))
        self.to_words = nn.Linear(2 * config["hidden_size"], width)

    def forward(self, batch: WordBatch) -> torch.Tensor:
        return self.to_words(torch.cat([self._window(*window) for window in _windows(batch)], dim=1))

    def _window(self, pieces: torch.Tensor, real: torch.Tensor) -> torch.Tensor:
        is_shown = torch.stack([real, real & (pieces[..., 0] != pieces[..., 1])], dim=-1).flatten(1)
        places = is_shown.cumsum(dim=1)
        shown = places.new_zeros(len(places), int(places.max()) + 1)
        shown.scatter_(1, places * is_shown, self.rows[pieces].flatten(1))
        shown[:, 0] = OPENING_PIECE
        # Training on a CPU is half as fast again in bfloat16.
        with torch.autocast(shown.device.type, torch.bfloat16, enabled=self.training):
            states = self.encoder(shown, attention_mask=shown > 0).last_hidden_state
        text = torch.arange(len(places), device=places.device)[:, None]
        return states[text, places].reshape(*real.shape, -1).to(self.to_words.weight.dtype)
