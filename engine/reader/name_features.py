"""What the linker knows of a procedure's names, in the form that the network reads."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple, get_args

import numpy as np

from engine.document import Chemical, Role
from engine.reader import tags
from engine.reader.words import Words
from engine.spans import Span

# Checkpoints depend on this order.
KINDS = ("none", "unread", "compound", "other", "water", *get_args(Role))
WORD_FEATURES = 4
VALUES = 20  # that a word's feature can take, at most
MATCHES = 7  # ways in which two segments' molecules can stand to each other


class Name(NamedTuple):
    words: Span
    kind: int  # in KINDS
    molecule: str | None


def names_among(words: Words, chemicals: Iterable[Chemical]) -> list[Name]:
    found = ((words.covering(chemical.span), chemical) for chemical in chemicals)
    return [Name(span, KINDS.index(_kind(name)), _molecule(name)) for span, name in found if span.start < span.end]


def _kind(name: Chemical) -> str:
    if name.smiles == "O":
        return "water"
    return name.role or ("compound" if name.smiles else "unread" if name.kind == "unknown" else "other")


def _molecule(name: Chemical) -> str | None:
    """A salt is its parent. The linker's SMILES are canonical, so no molecule need be built."""
    return max(name.smiles.split("."), key=len).replace("@", "") if name.smiles else None


def word_features(words: Words, names: Sequence[Name]) -> np.ndarray:
    """(words, features): the kind of name, the word's place in it, where else its molecule is, and line starts."""
    features = np.zeros((len(words.strings), WORD_FEATURES), dtype=np.int64)
    features[:, 1] = tags.encode(len(features), ((name.words, 0) for name in names))
    remaining, seen = Counter(name.molecule for name in names), set()
    for (start, end), kind, molecule in names:
        remaining[molecule] -= 1
        features[start:end, 0] = kind
        features[start:end, 2] = (molecule in seen) + 2 * (remaining[molecule] > 0) if molecule else 0
        seen.add(molecule)
    features[words.line_starts, 3] = 1
    return features + VALUES * np.arange(WORD_FEATURES)


def segment_features(segments: Sequence[Span], names: Sequence[Name]) -> tuple[np.ndarray, np.ndarray]:
    """Which kinds of name each segment holds, and for each pair, how their molecules match."""
    kinds = np.zeros((len(segments), len(KINDS)), dtype=np.float32)
    if not names:
        return kinds, np.zeros((len(segments), len(segments)), dtype=np.int64)
    bounds, places = np.array(segments), np.array([name.words for name in names])
    holds = (bounds[:, :1] < places[:, 1]) & (places[:, 0] < bounds[:, 1:])
    kinds = np.minimum(holds @ np.eye(len(KINDS), dtype=np.float32)[[name.kind for name in names]], 1)
    numbers: dict[str | None, int] = {None: 0}
    molecules = np.array([numbers.setdefault(name.molecule, len(numbers)) for name in names])
    holds &= molecules > 0
    has, first = holds.sum(axis=1) > 0, molecules[holds.argmax(axis=1)]
    members = holds @ np.eye(len(numbers), dtype=np.float32)[molecules]
    is_inside = members[:, first].T > 0  # the row's first molecule is among the column's
    both = np.select([first[:, None] == first, is_inside, members @ members.T > 0], [3, 4, 5], 6)
    return kinds, np.where(has[:, None] & has, both, has[:, None] + 2 * has)
