"""Runs the reader over procedures, and gives what it found as places in their text."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import torch
from more_itertools import chunked

from engine.annotation.wording import Wording
from engine.batching import in_batches
from engine.devices import inference
from engine.document import Chemical, Edge
from engine.reader import tags
from engine.reader.detection import detect_all
from engine.reader.edges import edges_from_scores
from engine.reader.features import Featuriser, padded
from engine.reader.name_features import Name, names_among, word_features
from engine.reader.network import PhraseStates, ReaderNetwork, WordStates
from engine.reader.pairs import SegmentBatch
from engine.reader.segments import find_segments, in_text_order, join_by_tags, untagged_titles
from engine.reader.structure import Structure, read_structure
from engine.reader.tags import Scored
from engine.reader.titled_names import with_titled_name
from engine.reader.words import Words
from engine.spans import Span

# Pairs grow with the square of this. The longest procedures in ChEMU-Ref have about 100 segments.
_MOST_SEGMENTS = 250
_BATCH_WORDS, _BATCH_PAIRS = 2_000, 8_000
_PADDING = 350  # words


class Findings(NamedTuple):
    names: list[Chemical]
    candidates: list[tuple[Span, ...]]  # outermost mentions, joined by the paper's tags
    edges: list[Edge]
    structure: Structure | None  # a checkpoint of format 1 has no heads for it


class _Procedure(NamedTuple):
    wording: Wording
    span: Span
    words: Words


class _Segments(NamedTuple):
    row: int  # of its procedure in the batch
    words: Words
    names: list[Name]
    spans: list[Span]


def _log_probabilities(logits: torch.Tensor) -> np.ndarray:
    return logits.float().log_softmax(-1).cpu().numpy()


class Reader:
    def __init__(self, network: ReaderNetwork, featuriser: Featuriser) -> None:
        self.network = network
        self.featuriser = featuriser

    @inference()
    def read(self, procedures: Sequence[tuple[Wording, Span]]) -> list[Findings]:
        """Each procedure must have a word."""
        worded = [_Procedure(wording, span, Words(wording.text, span)) for wording, span in procedures]
        return in_batches(
            self._read_batch, worded, size_of=lambda one: len(one.words.strings), padded=_BATCH_WORDS, padding=_PADDING
        )

    def _read_batch(self, procedures: Sequence[_Procedure]) -> list[Findings]:
        device = self.network.norm.weight.device
        texts = [procedure.words for procedure in procedures]
        states: WordStates = self.network(self.featuriser([words.strings for words in texts]).to(device))
        options = [
            words.on_one_line(tags.candidates(own[: len(words.strings)]))
            for words, own in zip(texts, _log_probabilities(states.chemical_tags), strict=True)
        ]
        chemicals = _chemicals(procedures, options)
        names = list(map(names_among, texts, chemicals))
        phrases = self.network.phrases(states, padded(list(map(word_features, texts, names)), device))
        heads = [_log_probabilities(head) for head in (phrases.mention_tags, phrases.nested_tags, *phrases.structure)]
        found, parts = [], []
        for row, words in enumerate(texts):
            mention_tags, nested_tags, *rest = (head[row, : len(words.strings)] for head in heads)
            outer, inner = find_segments(words, mention_tags, nested_tags, phrases.pointers[row])
            outer = sorted(outer + untagged_titles(words, options[row], outer))
            structure = read_structure(words, chemicals[row], rest) if rest else None
            found.append(Findings(chemicals[row], join_by_tags(words, outer, mention_tags), [], structure))
            segments = chunked(in_text_order(outer + inner), _MOST_SEGMENTS)
            parts += [_Segments(row, words, names[row], part) for part in segments]
        edges = in_batches(
            partial(self._edges, phrases), parts, size_of=lambda part: len(part.spans) ** 2, padded=_BATCH_PAIRS
        )
        for part, own in zip(parts, edges, strict=True):
            found[part.row].edges.extend(own)
        return found

    def _edges(self, phrases: PhraseStates, parts: Sequence[_Segments]) -> Iterator[list[Edge]]:
        rows, texts = [part.row for part in parts], [part.words.strings for part in parts]
        segments, names = [part.spans for part in parts], [part.names for part in parts]
        batch = SegmentBatch.of(texts, segments, names, phrases.states.device)
        logits = self.network.pairs(phrases.vectors, phrases.states, batch, rows)[-1]
        for (_, words, _, spans), own in zip(parts, logits.float().sigmoid().cpu().numpy(), strict=True):
            yield edges_from_scores([words.place(span) for span in spans], own[: len(spans), : len(spans)])


def _chemicals(procedures: Sequence[_Procedure], options: Sequence[list[Scored]]) -> list[list[Chemical]]:
    placed = [
        (wording, span, [Scored(words.place(option), score) for option, score in own])
        for (wording, span, words), own in zip(procedures, options, strict=True)
    ]
    found = zip(procedures, detect_all(placed), strict=True)
    return [with_titled_name(procedure.wording, procedure.span, names) for procedure, names in found]
