"""A new reader, started from a pretrained encoder."""

import torch
from transformers import AutoModel, AutoTokenizer

from engine.errors import ChemLensError
from engine.reader.network import ReaderConfig, ReaderNetwork

_KEPT_COMPONENTS = 96


def new_reader(encoder_name: str, layers: int) -> tuple[ReaderNetwork, str]:
    """The network and its tokenizer's JSON. With no layers, only the encoder's piece vectors are kept, compressed."""
    try:
        tokenizer_json = AutoTokenizer.from_pretrained(encoder_name).backend_tokenizer.to_str()
        encoder = AutoModel.from_pretrained(encoder_name, **({"num_hidden_layers": layers} if layers else {}))
    except (OSError, ValueError) as error:
        raise ChemLensError(
            f"The encoder '{encoder_name}' could not be loaded; name a BERT-style model on huggingface.co or a folder."
        ) from error
    vectors = encoder.get_input_embeddings().weight.detach()
    if layers:
        network = ReaderNetwork(ReaderConfig(len(vectors), encoder.config.hidden_size, encoder.config.to_diff_dict()))
        network.encoder.load_state_dict(encoder.state_dict())
        return network, tokenizer_json
    centred = vectors - vectors.mean(dim=0)
    compressed = centred @ torch.linalg.eigh(centred.T @ centred).eigenvectors[:, -_KEPT_COMPONENTS:]
    network = ReaderNetwork(ReaderConfig(*compressed.shape))
    network.piece_vectors.copy_(compressed / compressed.std())
    return network, tokenizer_json
