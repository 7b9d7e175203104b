"""The paper's text side: a pretrained encoder, frozen and shared by all its variants."""

import threading
from collections.abc import Sequence
from typing import NamedTuple

import torch
from transformers import AutoModel, AutoTokenizer
from transformers.utils import logging

from engine.batching import in_batches
from engine.caching import loaded_once
from engine.devices import device, placed
from engine.entity_typing.encoder_files import REVISIONS, is_here, unavailable
from engine.entity_typing.queries import Query

_MAX_PIECES = 256
_NAME_CHARACTERS = 80


class Encoded(NamedTuple):
    pieces: torch.Tensor  # [pieces] ids
    states: torch.Tensor  # [pieces, size]
    words: list[int | None]  # the word that each piece came from; None for [CLS] and [SEP]


class FrozenEncoder:
    def __init__(self, name: str) -> None:
        try:
            is_local, revision = is_here(name), REVISIONS.get(name, "main")
            (logging.disable_progress_bar if is_local else logging.enable_progress_bar)()
            self.tokenizer = AutoTokenizer.from_pretrained(name, local_files_only=is_local, revision=revision)
            model = AutoModel.from_pretrained(name, local_files_only=is_local, revision=revision)
        except (OSError, ValueError) as error:
            raise unavailable(name) from error
        self.model = placed(model).requires_grad_(False)
        self._tokenizing = threading.Lock()  # a call sets the tokenizer's truncation and padding

    def encode(self, passages: Sequence[tuple[str, ...]], on_cpu: int = 32) -> list[Encoded]:
        distinct = list(dict.fromkeys(passages))  # an explanation asks for the same sentence once an atom
        results = in_batches(self._encode_batch, distinct, size_of=lambda words: sum(map(len, words)), on_cpu=on_cpu)
        encoded = dict(zip(distinct, results, strict=True))
        return [encoded[passage] for passage in passages]

    def _encode_batch(self, passages: Sequence[tuple[str, ...]]) -> list[Encoded]:
        with self._tokenizing:
            batch = self.tokenizer(
                [list(words) or [""] for words in passages],
                is_split_into_words=True,
                padding=True,
                truncation=True,
                max_length=_MAX_PIECES,
                return_tensors="pt",
            )
        layers = self.model(**batch.to(device()), output_hidden_states=True).hidden_states
        # With nothing fine-tuned, the last layer alone has lost much of what the words were.
        states = torch.stack(layers).mean(0).half().cpu()
        lengths = batch["attention_mask"].sum(1).tolist()
        return [
            Encoded(batch["input_ids"][row, :length].cpu(), states[row, :length].clone(), batch.word_ids(row)[:length])
            for row, length in enumerate(lengths)
        ]


@loaded_once(2)
def load_encoder(name: str) -> FrozenEncoder:
    return FrozenEncoder(name)


class FrozenText:
    """Gives [tokens, size] arrays of the encoder's states."""

    def __init__(self, encoder: FrozenEncoder, mention: str) -> None:
        self._encoder, self._mention = encoder, mention
        self.size: int = encoder.model.config.hidden_size

    def marked(self, queries: Sequence[Query]) -> list[tuple[torch.Tensor, torch.Tensor]]:
        """Each query's tokens, and which of them are the mention, from its opening marker on."""
        passages = [(query.before, "*", query.name[-_NAME_CHARACTERS:], "*", query.after) for query in queries]
        return [self._view(encoded) for encoded in self._encoder.encode(passages)]

    def _view(self, encoded: Encoded) -> tuple[torch.Tensor, torch.Tensor]:
        inside = torch.tensor([word in (1, 2) for word in encoded.words])
        if self._mention == "marker":
            return encoded.states[inside], inside[inside]
        if self._mention == "bilstm":
            vectors = self._encoder.model.get_input_embeddings()(encoded.pieces.to(device()))
            return torch.nn.functional.layer_norm(vectors, [self.size]).half().cpu(), inside
        return encoded.states, inside

    def masked(self, queries: Sequence[Query]) -> list[torch.Tensor]:
        mask = self._encoder.tokenizer.mask_token
        encodings = self._encoder.encode([(query.before, mask, query.after) for query in queries])
        return [encoded.states[[encoded.words.index(1)]] for encoded in encodings]

    def described(self, descriptions: Sequence[tuple[str, ...]]) -> list[tuple[torch.Tensor, list[int | None]]]:
        # One at a time, since the model keeps what comes of a description for other texts.
        return [(encoded.states, encoded.words) for encoded in self._encoder.encode(descriptions, on_cpu=1)]
