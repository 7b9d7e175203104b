"""The text side of `tuned`: each word is a bag of hashed sub-words, so it needs no encoder and no download."""

import zlib
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import torch
from torch import nn

from engine.entity_typing.queries import Query, split_words

_BUCKETS = 2**16
_BAG_SIZE = 24
_VECTOR_SIZE = 48
_NAME_WORDS = 24


def _hashed(features: Sequence[str]) -> np.ndarray:
    """Zero is padding."""
    bag = np.zeros(_BAG_SIZE, dtype=np.int32)
    bag[: len(features)] = [1 + zlib.crc32(feature.encode(errors="replace")) % (_BUCKETS - 1) for feature in features]
    return bag


@lru_cache(maxsize=50_000)
def _word_bag(word: str) -> np.ndarray:
    edged = f"<{word.lower()}>"
    grams = [edged[start : start + 4] for start in range(len(edged) - 3)]
    return _hashed([edged, edged[-3:], edged[-6:], *grams[3 - _BAG_SIZE :]])


def _name_bags(name: str) -> torch.Tensor:
    words = [word for word in split_words(name) if not word.isdigit()][-_NAME_WORDS:]
    last = words[-1] if words else ""
    shape = "".join(
        dict.fromkeys("A" if c.isupper() else "a" if c.isalpha() else "0" if c.isdigit() else c for c in last)
    )
    ending = last.lower().removesuffix("s")
    whole = _hashed([f"name {name.lower()}", f"shape {shape}", *(f"end {ending[-size:]}" for size in (2, 3, 5, 8))])
    return torch.from_numpy(np.stack([whole, *map(_word_bag, words)]))


def _context_bags(query: Query) -> torch.Tensor:
    before, after = query.before.lower().split(), query.after.lower().split()
    near = [f"-1 {before[-1:]}", f"+1 {after[:1]}", *(f"near {word}" for word in before + after)]
    return torch.from_numpy(_hashed(near)[None])


class HashedText:
    """Gives [tokens, bag] arrays of hashes."""

    size = _VECTOR_SIZE

    def marked(self, queries: Sequence[Query]) -> list[tuple[torch.Tensor, torch.Tensor]]:
        bags = [_name_bags(query.name) for query in queries]
        return [(rows, torch.ones(len(rows), dtype=torch.bool)) for rows in bags]

    def masked(self, queries: Sequence[Query]) -> list[torch.Tensor]:
        return [_context_bags(query) for query in queries]

    def described(self, descriptions: Sequence[tuple[str, ...]]) -> list[tuple[torch.Tensor, list[int | None]]]:
        return [
            (torch.from_numpy(np.stack([_word_bag(word) for word in ("", *words)])), [None, *range(len(words))])
            for words in descriptions
        ]


class BagEmbedding(nn.Module):
    """[tokens, bag] hashes to [tokens, size] vectors."""

    def __init__(self) -> None:
        super().__init__()
        # Zero, so that a sub-word never met in training adds nothing.
        self.vectors = nn.Parameter(torch.zeros(_BUCKETS, _VECTOR_SIZE))

    def forward(self, bags: torch.Tensor) -> torch.Tensor:
        used = bags > 0
        counts = used.sum(1)
        # A dense gradient for each call would cost more than the rest of a training step.
        sums = nn.functional.embedding_bag(
            bags[used].long(), self.vectors, counts.cumsum(0) - counts, mode="sum", sparse=self.vectors.is_cpu
        )
        return sums * counts[:, None].to(sums.dtype).rsqrt()
