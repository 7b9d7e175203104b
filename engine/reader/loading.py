"""The reader to and from a checkpoint."""

from collections.abc import Mapping
from typing import Any

import msgspec
import torch

from engine.caching import loaded_once
from engine.checkpoints import Checkpoint
from engine.devices import has_steady_bfloat16, placed
from engine.reader.features import Featuriser
from engine.reader.inference import Reader
from engine.reader.network import ReaderConfig, ReaderNetwork

# The tokenizer's JSON travels as bytes among the weights, so that a checkpoint is whole and needs no download.
_TOKENIZER = "tokenizer"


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
    return Reader(placed(network), featuriser)


def shared_reader(checkpoint: Checkpoint) -> Reader:
    """Loaded once, however many threads ask, and again if the user replaces the checkpoint."""
    return _loaded(checkpoint, checkpoint.card.stat().st_mtime_ns if checkpoint.card.exists() else 0)


@loaded_once(4)
def _loaded(checkpoint: Checkpoint, _modified: int) -> Reader:
    reader = load_reader(checkpoint)
    config = reader.network.config
    # A Transformer's rounding would depend on its batch, and a checkpoint of format 1 keeps its results.
    if has_steady_bfloat16() and config.knows_names and not config.transformer:
        reader.network.narrow()
    return reader
