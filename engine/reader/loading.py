"""The reader to and from a checkpoint."""

import threading
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import msgspec
import torch

from engine.checkpoints import Checkpoint
from engine.devices import device
from engine.reader.features import Featuriser
from engine.reader.network import ReaderConfig, ReaderNetwork
from engine.reader.reading import Reader

# The tokenizer's JSON travels as bytes among the weights, so that a checkpoint is whole and needs no download.
_TOKENIZER = "tokenizer"
_loading = threading.Lock()


def save_reader(checkpoint: Checkpoint, network: ReaderNetwork, tokenizer_json: str, card: Mapping[str, Any]) -> None:
    tokenizer = torch.frombuffer(bytearray(tokenizer_json.encode()), dtype=torch.uint8)
    checkpoint.write(
        {"config": msgspec.to_builtins(network.config), **card}, {**network.state_dict(), _TOKENIZER: tokenizer}
    )


def load_reader(checkpoint: Checkpoint) -> Reader:
    card, weights = checkpoint.read_card(), checkpoint.read_weights()
    try:
        featuriser = Featuriser(weights.pop(_TOKENIZER).numpy().tobytes().decode())
        network = ReaderNetwork(msgspec.convert(card["config"], ReaderConfig))
        network.load_state_dict(weights)
    except (KeyError, RuntimeError, msgspec.ValidationError) as error:
        raise checkpoint.damaged(checkpoint.card) from error
    network.to(device(), torch.float16 if device().type == "cuda" else torch.float32)
    return Reader(network.eval(), featuriser)


def shared_reader(checkpoint: Checkpoint) -> Reader:
    """Loaded once, however many threads ask, and again if the user replaces the checkpoint."""
    with _loading:
        return _loaded(checkpoint, checkpoint.card.stat().st_mtime_ns if checkpoint.card.exists() else 0)


@lru_cache(maxsize=4)
def _loaded(checkpoint: Checkpoint, _modified: int) -> Reader:
    return load_reader(checkpoint)
