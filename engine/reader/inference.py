"""Runs the reader over procedures, and gives what it found as places in their text."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
import torch
from more_itertools import chunked

from engine.batching import in_batches
from engine.document import Edge
from engine.reader import tags
from engine.reader.edges import edges_from_scores
from engine.reader.features import Featuriser
from engine.reader.network import ReaderNetwork, WordStates, boundary_agreement
from engine.reader.pairs import SegmentBatch
from engine.reader.tags import Scored
from engine.reader.words import words_to_read
from engine.spans import Span

# A nested phrase is a mention only if something refers to it, which the pair scorer judges better than the tagger.
NESTED_BONUS = 3.0
_MENTION_BONUS = 0.5
# Pairs grow with the square of this. The longest procedures in ChEMU-Ref have about 100 segments.
_MOST_SEGMENTS = 250
_BATCH_WORDS, _BATCH_PAIRS = 3_000, 8_000
_LINE = re.compile(r"\S[^\n]*")


@dataclass(frozen=True)
class Findings:
    chemicals: list[Scored]  # they may overlap; detection chooses among them
    candidates: list[tuple[Span, ...]]  # outermost mentions, joined by the paper's tags
    edges: list[Edge]


class Words:
    """A procedure's words, and the way from ranges of them to ranges of the whole text."""

    def __init__(self, text: str, procedure: Span) -> None:
        self.places: list[Span] = []
        self.strings: list[str] = []
        self._breaks: list[int] = []
        for line in _LINE.finditer(text, *procedure):
            if self.strings:
                self._breaks.append(len(self.strings))
                # The training text has no line breaks, so the reader is shown the full stop that a heading omits.
                if self.strings[-1] not in ".:;,":
                    self.strings.append(".")
                    self.places.append(Span(self.places[-1].end, self.places[-1].end))
            places = words_to_read(text, Span(*line.span()))
            self.places += places
            self.strings += [text[start:end] for start, end in places]

    def place(self, words: Span) -> Span:
        return Span(self.places[words.start].start, self.places[words.end - 1].end)

    def is_at_end_of_heading(self, words: Span) -> bool:
        return words.end in self._breaks and self._is_added(words.end)

    def _is_added(self, index: int) -> bool:
        return self.places[index].start == self.places[index].end

    def on_one_line(self, options: list[Scored]) -> list[Scored]:
        return [option for option in options if self._is_on_one_line(option.span)] if self._breaks else options

    def _is_on_one_line(self, words: Span) -> bool:
        same_line = bisect_right(self._breaks, words.start) == bisect_right(self._breaks, words.end - 1)
        return same_line and not self._is_added(words.start)


class _Segments(NamedTuple):
    row: int  # of its procedure in the batch
    words: Words
    spans: list[Span]


def find_segments(
    words: Words, mention_tags: np.ndarray, nested_tags: np.ndarray, pointers: torch.Tensor
) -> tuple[list[Span], list[Span]]:
    """The outermost segments and those inside them, from the two taggers' log probabilities."""
    options = words.on_one_line(tags.candidates(tags.without_classes(mention_tags)))
    agreements = boundary_agreement(pointers[: len(mention_tags)].detach(), [span for span, _ in options]).tolist()
    rescored = zip(options, agreements, strict=True)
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


def in_text_order(segments: Sequence[Span]) -> list[Span]:
    return sorted(set(segments), key=lambda span: (span.start, -span.end))


class Reader:
    def __init__(self, network: ReaderNetwork, featuriser: Featuriser) -> None:
        self.network = network
        self.featuriser = featuriser

    def read_procedures(self, procedures: Sequence[tuple[str, Span]]) -> list[Findings]:
        return self.read([Words(text, procedure) for text, procedure in procedures])

    @torch.inference_mode()
    def read(self, procedures: Sequence[Words]) -> list[Findings]:
        """Each procedure must have a word."""
        return in_batches(self._read_batch, procedures, size_of=lambda words: len(words.strings), padded=_BATCH_WORDS)

    def _read_batch(self, procedures: Sequence[Words]) -> list[Findings]:
        device = self.network.norm.weight.device
        states = self.network(self.featuriser([words.strings for words in procedures]).to(device))
        heads = states.chemical_tags, states.mention_tags, states.nested_tags
        by_head = [head.float().log_softmax(-1).cpu().numpy() for head in heads]
        found, parts = [], []
        for row, words in enumerate(procedures):
            chemical_tags, mention_tags, nested_tags = (head[row, : len(words.strings)] for head in by_head)
            outer, inner = find_segments(words, mention_tags, nested_tags, states.pointers[row])
            chemicals = words.on_one_line(tags.candidates(chemical_tags))
            outer = sorted(outer + _untagged_titles(words, chemicals, outer))
            places = [Scored(words.place(span), score) for span, score in chemicals]
            found.append(Findings(places, _join_by_tags(words, outer, mention_tags), []))
            parts += [_Segments(row, words, part) for part in chunked(in_text_order(outer + inner), _MOST_SEGMENTS)]
        edges = in_batches(
            partial(self._edges, states), parts, size_of=lambda part: len(part.spans) ** 2, padded=_BATCH_PAIRS
        )
        for part, own in zip(parts, edges, strict=True):
            found[part.row].edges.extend(own)
        return found

    def _edges(self, states: WordStates, parts: Sequence[_Segments]) -> Iterator[list[Edge]]:
        rows = [part.row for part in parts]
        texts, segments = [part.words.strings for part in parts], [part.spans for part in parts]
        batch = SegmentBatch.of(texts, segments, states.upper.device)
        scores = self.network.pairs(states.vectors[rows], states.upper[rows], batch)[-1].float().sigmoid().cpu().numpy()
        for (_, words, spans), own in zip(parts, scores, strict=True):
            yield edges_from_scores([words.place(span) for span in spans], own[: len(spans), : len(spans)])


def _untagged_titles(words: Words, chemicals: list[Scored], segments: list[Span]) -> list[Span]:
    """Names that end a heading's line. The corpus's titles are all long, so the tagger passes over short ones."""
    ending = [span for span in tags.best_disjoint(chemicals) if words.is_at_end_of_heading(span)]
    return [span for span in ending if not any(span.overlaps(segment) for segment in segments)]


def _join_by_tags(words: Words, segments: list[Span], mention_tags: np.ndarray) -> list[tuple[Span, ...]]:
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
