"""Ranges of words as outside/begin/inside/end/single tags, and back."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from engine.spans import Span

OUTSIDE, BEGIN, INSIDE, END, SINGLE = range(5)
UNKNOWN = -100  # PyTorch's losses pass over it
# A segment is a whole mention, the head of a discontinuous one (the paper's DH), or a later part of it (DI).
PARTS = WHOLE, HEAD, TAIL = range(3)
ROLES = ("none", "input", "work_up", "product")  # of a name, in its reaction
PHASES = ("heading", "synthesis", "work_up", "data")
_LEAST_LOG_PROBABILITY = -5.0
_MOST_ENDS = 12


class Scored(NamedTuple):
    """A range, and its log odds against all of its words being outside."""

    span: Span
    score: float


def tag_count(classes: int) -> int:
    return 1 + 4 * classes


def encode(length: int, ranges: Iterable[tuple[Span, int]]) -> np.ndarray:
    """Tags for ranges of words that do not overlap, each with its class."""
    tags = np.zeros(length, dtype=np.int64)
    for (start, end), kind in ranges:
        tags[start:end] = INSIDE
        tags[start], tags[end - 1] = (SINGLE, SINGLE) if end - start == 1 else (BEGIN, END)
        tags[start:end] += 4 * kind
    return tags


def without_classes(log_probabilities: np.ndarray) -> np.ndarray:
    by_class = log_probabilities[:, 1:].reshape(len(log_probabilities), -1, 4)
    return np.concatenate([log_probabilities[:, :1], np.logaddexp.reduce(by_class, axis=1)], axis=1)


def likeliest_class(log_probabilities: np.ndarray, words: Span) -> int:
    by_class = np.exp(log_probabilities[words.start : words.end, 1:]).reshape(words.end - words.start, -1, 4)
    return int(by_class.sum(axis=(0, 2)).argmax())


def candidates(log_probabilities: np.ndarray, bonus: float = 0.0) -> list[Scored]:
    """Every range that starts and ends plausibly, from (words, 5) log probabilities. `bonus` is given per word."""
    odds = log_probabilities - log_probabilities[:, :1] + bonus
    inside = np.concatenate([[0.0], odds[:, INSIDE].cumsum()]).tolist()
    begins, ends, singles = (
        np.flatnonzero(log_probabilities[:, tag] + bonus > _LEAST_LOG_PROBABILITY).tolist()
        for tag in (BEGIN, END, SINGLE)
    )
    rows = odds.tolist()
    found = [Scored(Span(word, word + 1), rows[word][SINGLE]) for word in singles]
    for first in begins:
        following = bisect_right(ends, first)
        for last in ends[following : following + _MOST_ENDS]:
            score = rows[first][BEGIN] + inside[last] - inside[first + 1] + rows[last][END]
            if score > _LEAST_LOG_PROBABILITY:
                found.append(Scored(Span(first, last + 1), score))
    return found


def best_disjoint(options: Sequence[Scored]) -> list[Span]:
    """The ranges with the highest total score that do not overlap: what Viterbi decoding would give."""
    ranked = sorted((option for option in options if option.score > 0), key=lambda option: option.span.end)
    ends = [option.span.end for option in ranked]
    earlier = [bisect_right(ends, option.span.start) for option in ranked]
    totals = [0.0]
    for option, before in zip(ranked, earlier, strict=True):
        totals.append(max(totals[-1], totals[before] + option.score))
    chosen, count = [], len(ranked)
    while count:
        if totals[count] > totals[count - 1]:
            chosen.append(ranked[count - 1].span)
            count = earlier[count - 1]
        else:
            count -= 1
    return chosen[::-1]
