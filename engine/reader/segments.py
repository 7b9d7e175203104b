"""From the taggers' scores to segments: the stretches of words that mentions are made of."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from more_itertools import map_reduce

from engine.reader import tags
from engine.reader.network import boundary_agreement
from engine.reader.tags import Scored
from engine.reader.words import Words
from engine.spans import Span

# A nested phrase is a mention only if something refers to it, which the pair scorer judges better than the tagger.
NESTED_BONUS = 3.0
_MENTION_BONUS = -0.5
_STRETCH = 256  # words


def find_segments(
    words: Words, mention_tags: np.ndarray, nested_tags: np.ndarray, pointers: torch.Tensor
) -> tuple[list[Span], list[Span]]:
    """The outermost segments and those inside them, from the two taggers' log probabilities."""
    options = words.on_one_line(tags.candidates(tags.without_classes(mention_tags)))
    rescored = _with_agreement(options, pointers[: len(mention_tags)].detach())
    outer = tags.best_disjoint(
        [Scored(span, score + agreement + _MENTION_BONUS) for (span, score), agreement in rescored]
    )
    holder = {word: span for span in outer for word in range(*span)}
    inner = [
        option
        for option in tags.candidates(nested_tags, NESTED_BONUS)
        if (around := holder.get(option.span.start)) and around != option.span and around.holds(option.span)
    ]
    return outer, tags.best_disjoint(inner)


def _with_agreement(options: list[Scored], pointers: torch.Tensor) -> Iterator[tuple[Scored, float]]:
    """Stretch by stretch, since each word is set against all the others."""
    short = (option for option in options if option.span.end - option.span.start < _STRETCH)
    for number, own in map_reduce(short, lambda option: option.span.start // _STRETCH).items():
        start = max(0, number - 1) * _STRETCH
        spans = [span.shifted(-start) for span, _ in own]
        yield from zip(own, boundary_agreement(pointers[start : (number + 2) * _STRETCH], spans).tolist(), strict=True)


def in_text_order(segments: Sequence[Span]) -> list[Span]:
    return sorted(set(segments), key=lambda span: (span.start, -span.end))


def untagged_titles(words: Words, chemicals: list[Scored], segments: list[Span]) -> list[Span]:
    """Names that end a heading's line. The corpus's titles are all long, so the tagger passes over short ones."""
    ending = [span for span in tags.best_disjoint(chemicals) if words.is_at_end_of_heading(span)]
    return [span for span in ending if not any(span.overlaps(segment) for segment in segments)]


def join_by_tags(words: Words, segments: list[Span], mention_tags: np.ndarray) -> list[tuple[Span, ...]]:
    mentions: list[list[Span]] = []
    head: list[Span] | None = None
    for segment in segments:
        part = tags.likeliest_class(mention_tags, segment)
        if part == tags.TAIL and head:
            head.append(words.place(segment))
            continue
        mentions.append([words.place(segment)])
        if part == tags.HEAD:
            head = mentions[-1]
    return [tuple(mention) for mention in mentions]
