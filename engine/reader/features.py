"""Words as tensors: hashed spelling features, and the encoder's word pieces."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import lru_cache
from itertools import accumulate, chain

import numpy as np
import torch
from tokenizers import Tokenizer
from torch.nn.utils.rnn import pad_sequence

from engine.reader.words import bracket_partners

SPELLING_BUCKETS = 1 << 15
DEPTHS = 3
_DIGITS = re.compile(r"\d")
_REPEATS = re.compile(r"(.)\1\1+")
_SHAPES = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789", "a" * 26 + "A" * 26 + "0" * 10
)


def shape(word: str) -> str:
    full = _REPEATS.sub(r"\1\1", word.translate(_SHAPES))
    return full if len(full) < 9 else f"{full[:4]}…{full[-3:]}"


def _spelling(word: str) -> list[int]:
    plain = _DIGITS.sub("0", word.lower())
    features = [f"word {plain}", f"case {word[:12]}", f"shape {shape(word)}", f"length {len(word).bit_length()}"]
    features += [f"prefix {plain[:size]}" for size in (2, 3, 5) if size < len(plain)]
    features += [f"suffix {plain[-size:]}" for size in (1, 2, 3, 4, 6) if size < len(plain)]
    tail = plain[-16:]
    features += [f"inside {tail[place : place + 4]}" for place in range(1, len(tail) - 4)]
    return [zlib.crc32(feature.encode(errors="replace")) % SPELLING_BUCKETS for feature in features]


def _depths(words: Sequence[str]) -> np.ndarray:
    depths = np.zeros(len(words), dtype=np.int64)
    for opening, closing in bracket_partners("".join(word if len(word) == 1 else " " for word in words)).items():
        depths[opening + 1 : closing] += 1
    return depths.clip(max=DEPTHS - 1)


@dataclass
class WordBatch:
    """Each distinct word is embedded once; `words` points into the distinct ones."""

    words: torch.Tensor  # (texts, words)
    depths: torch.Tensor  # (texts, words): how many brackets are open
    lengths: torch.Tensor  # (texts,)
    spelling: torch.Tensor  # the distinct words' features, end to end
    spelling_offsets: torch.Tensor  # (distinct,)
    pieces: torch.Tensor  # (distinct, 2): the first piece and the last

    def to(self, device: torch.device) -> "WordBatch":
        return WordBatch(*(getattr(self, field.name).to(device) for field in fields(self)))


def padded(rows: Sequence[np.ndarray], device: torch.device, filling: int = 0) -> torch.Tensor:
    return pad_sequence([torch.from_numpy(row) for row in rows], batch_first=True, padding_value=filling).to(device)


class Featuriser:
    def __init__(self, tokenizer_json: str) -> None:
        self._tokenizer = Tokenizer.from_str(tokenizer_json)
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._features = lru_cache(maxsize=30_000)(self._word_features)

    def _word_features(self, word: str) -> tuple[list[int], tuple[int, int]]:
        ends = word if len(word) <= 24 else f"{word[:10]} {word[-14:]}"
        pieces = self._tokenizer.encode(ends.encode(errors="replace").decode(), add_special_tokens=False).ids or [0]
        return _spelling(word), (pieces[0], pieces[-1])

    def __call__(self, texts: Sequence[Sequence[str]]) -> WordBatch:
        distinct: dict[str, int] = {}
        words = np.zeros((len(texts), max(map(len, texts))), dtype=np.int64)
        depths = np.zeros_like(words)
        for row, text in enumerate(texts):
            depths[row, : len(text)] = _depths(text)
            words[row, : len(text)] = [distinct.setdefault(word, len(distinct)) for word in text]
        spellings, pieces = zip(*map(self._features, distinct), strict=True)
        return WordBatch(
            words=torch.from_numpy(words),
            depths=torch.from_numpy(depths),
            lengths=torch.tensor([len(text) for text in texts]),
            spelling=torch.from_numpy(np.fromiter(chain.from_iterable(spellings), dtype=np.int64)),
            spelling_offsets=torch.tensor([0, *accumulate(map(len, spellings[:-1]))]),
            pieces=torch.from_numpy(np.array(pieces, dtype=np.int64)),
        )
