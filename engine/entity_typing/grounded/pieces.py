"""A name or a sentence as the small pieces that the network reads: "meth", "oxy", "phen", "yl"."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np
from tokenizers.models import Unigram

from engine.spans import Span

MOST_PIECES = 400
SHAPES = 6
FROM_END = 16
RUN = re.compile(r"[^\W\d_]{1,60}|\d{1,4}|\S")
_SAME = str.maketrans("[{]}‐‑–—−′’", "(())-----''")


class Pieces(NamedTuple):
    spans: list[Span]
    features: np.ndarray  # [pieces, 3]: the piece, its shape, and how far it is from the name's end, or 0


class Splitter:
    """`vocabulary` holds each piece with its log probability. The first stands for an unknown one."""

    def __init__(self, vocabulary: Sequence[tuple[str, float]]) -> None:
        self._model = Unigram(list(vocabulary), 0)
        self._split = lru_cache(maxsize=50_000)(self._split_run)

    def _split_run(self, run: str) -> list[tuple[int, int, int]]:
        """Each piece's number, length and case."""
        plain = "".join(letter.lower()[0] if letter.isprintable() else "?" for letter in run.translate(_SAME))
        found, start = [], 0
        for token in self._model.tokenize(plain):
            length = len(plain.encode()[slice(*token.offsets)].decode())
            written = run[start : start + length]
            found.append(
                (token.id, length, 0 if written == written.lower() else 1 + (written.isupper() and length > 1))
            )
            start += length
        return found

    def _all(self, text: str) -> Iterator[tuple[Span, int, int]]:
        for run in RUN.finditer(text):
            start = run.start()
            for piece, length, case in self._split(run[0]):
                yield Span(start, start + length), piece, case + 3 * (start == 0 or text[start - 1].isspace())
                start += length

    def __call__(self, text: str, name_length: int = 0) -> Pieces:
        """The text opens with a name of that many characters."""
        found = list(islice(self._all(text), MOST_PIECES))
        named = sum(span.end <= name_length for span, _, _ in found)
        rows = [
            (piece, shape, min(max(named - index, 0), FROM_END - 1)) for index, (_, piece, shape) in enumerate(found)
        ]
        return Pieces([span for span, _, _ in found], np.array(rows or [(0, 0, 0)], dtype=np.int64))


def bracket_pairs(text: str) -> Iterator[Span]:
    opened = []
    for position, character in enumerate(text):
        if character in "([{":
            opened.append(position)
        elif character in ")]}" and opened:
            yield Span(opened.pop(), position + 1)
