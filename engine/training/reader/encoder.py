"""A new reader, started from a pretrained encoder."""

from collections.abc import Iterable

import torch
from msgspec.structs import replace
from transformers import AutoModel, AutoTokenizer, PreTrainedModel, PreTrainedTokenizerBase

from engine.errors import ChemLensError
from engine.reader.network import ReaderConfig, ReaderNetwork

_KEPT_COMPONENTS = 96
_MOST_PIECES = 7_000


def _pretrained(name: str, **changes: float) -> tuple[PreTrainedModel, PreTrainedTokenizerBase]:
    try:
        return AutoModel.from_pretrained(name, **changes), AutoTokenizer.from_pretrained(name)
    except (OSError, ValueError) as error:
        raise ChemLensError(
            f"The encoder '{name}' could not be loaded; name a BERT-style model on huggingface.co or a folder."
        ) from error


def new_reader(encoder_name: str) -> tuple[ReaderNetwork, str]:
    """The network and its tokenizer's JSON. Only the encoder's piece vectors are kept, compressed."""
    encoder, tokenizer = _pretrained(encoder_name)
    vectors = encoder.get_input_embeddings().weight.detach()
    centred = vectors - vectors.mean(dim=0)
    compressed = centred @ torch.linalg.eigh(centred.T @ centred).eigenvectors[:, -_KEPT_COMPONENTS:]
    network = ReaderNetwork(ReaderConfig(len(compressed), compressed.shape[1], knows_names=True))
    network.piece_vectors.copy_(compressed / compressed.std())
    return network, tokenizer.backend_tokenizer.to_str()


def with_transformer(reader: ReaderNetwork, encoder_name: str, layers: int, pieces: Iterable[int]) -> ReaderNetwork:
    """A copy with the encoder's first layers beneath it. `pieces` are those to keep, the commonest first."""
    # Dropping attention weights would rule out PyTorch's fused attention.
    encoder, tokenizer = _pretrained(encoder_name, num_hidden_layers=layers, attention_probs_dropout_prob=0.0)
    special = [tokenizer.pad_token_id, tokenizer.unk_token_id, tokenizer.cls_token_id]
    kept = list(dict.fromkeys([*special, *pieces]))[:_MOST_PIECES]
    vectors = encoder.get_input_embeddings().weight.detach()[kept]
    encoder.set_input_embeddings(torch.nn.Embedding.from_pretrained(vectors))
    config = encoder.config.to_diff_dict() | {"vocab_size": len(kept), "pad_token_id": 0}
    network = ReaderNetwork(replace(reader.config, transformer=config))
    network.load_state_dict(reader.state_dict(), strict=False)
    network.transformer.encoder.load_state_dict(encoder.state_dict())
    network.transformer.encoder.get_input_embeddings().requires_grad_(False)
    network.transformer.rows[kept[1:]] = torch.arange(1, len(kept))
    return network
