"""The grounded network at work: types for queries, and attention for pictures."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch

from engine.batching import in_batches
from engine.caching import BatchCache
from engine.checkpoints import Checkpoint
from engine.chemistry.molecules import parse
from engine.devices import device, inference, placed
from engine.entity_typing.graphs import Graph, graph_of, molecule_of
from engine.entity_typing.grounded.network import BEGINS, OUTSIDE, Batch, Typed, build
from engine.entity_typing.grounded.pieces import Pieces, Splitter, bracket_pairs
from engine.entity_typing.ontology import TYPES
from engine.entity_typing.queries import Query
from engine.entity_typing.variants import ModelCard
from engine.spans import Span

_PADDED = 1_200  # pieces in one batch


class Parts(NamedTuple):
    """A text's words, and its brackets that hold some, each with the pieces whose attention is its own."""

    words: dict[Span, list[int]]
    brackets: dict[Span, list[int]]


class Grounding(NamedTuple):
    parts: Parts
    from_pieces: np.ndarray  # [heads, pieces, atoms]
    from_atoms: np.ndarray  # [heads, atoms, pieces]
    pieces: list[Span]


class Looked(NamedTuple):
    """Where one type's queries looked. What each lacks of one went to nothing."""

    text: str
    atoms: np.ndarray
    pieces: list[Span]
    on_pieces: np.ndarray


def text_of(query: Query) -> str:
    return " | ".join([query.name, " ".join(query.definition.words)]) if query.definition.words else query.name


def _words(text: str, spans: list[Span], tags: list[int]) -> Iterator[list[int]]:
    """A space always ends a word, and letters are always in one, whatever the network says."""
    word: list[int] = []
    for index, (span, tag) in enumerate(zip(spans, tags, strict=False)):
        is_outside = tag == OUTSIDE and not span.of(text).isalpha()
        if word and (is_outside or tag == BEGINS or spans[word[-1]].end < span.start):
            yield word
            word = []
        word += [] if is_outside else [index]
    yield from [word] if word else []


def find_parts(text: str, spans: list[Span], tags: list[int]) -> Parts:
    words = {}
    for pieces in _words(text, spans, tags):
        while pieces and not (spans[pieces[-1]].of(text).isalnum() or text[spans[pieces[-1]].start] in ")]'"):
            pieces.pop()
        lettered = [
            index for index in pieces if spans[index].of(text).isalpha() and spans[index].end - spans[index].start > 1
        ]
        if own := lettered or [index for index in pieces if spans[index].of(text).isalnum()]:
            words[Span(spans[pieces[0]].start, spans[pieces[-1]].end)] = own
    first = {span.start: index for index, span in enumerate(spans)}
    brackets = {
        pair: [first[pair.start]]
        for pair in sorted(bracket_pairs(text[: spans[-1].end] if spans else ""))
        if any(map(pair.holds, words)) and not any(word.start <= pair.start < word.end for word in words)
        if "-" in text[max(0, pair.start - 1) : pair.end + 1] or text[pair.end : pair.end + 1].isalpha()
    }
    return Parts(words, brackets)


def _size(inputs: tuple[Pieces, Graph]) -> int:
    """Padding costs less in atoms, since the graph layers pass over it."""
    return len(inputs[0].spans) + len(inputs[1].atoms) // 4


class GroundedModel:
    """Safe to share among threads."""

    def __init__(self, card: ModelCard, checkpoint: Checkpoint) -> None:
        self.card, self._splitter = card, Splitter(card.pieces)
        self.network = build(card.architecture, len(card.pieces), len(TYPES))
        try:
            self.network.load_state_dict(checkpoint.read_weights())
        except RuntimeError as error:
            raise checkpoint.damaged(checkpoint.card) from error
        # In double precision a score does not depend on its batch mates, to far more digits than are kept.
        placed(self.network, torch.float64 if device().type == "cpu" else torch.float32)
        self._kept: BatchCache[Query, torch.Tensor] = BatchCache(8192)

    def _inputs(self, query: Query) -> tuple[Pieces, Graph]:
        return self._splitter(text_of(query), len(query.name)), graph_of(molecule_of(query.definition))

    def _typed(self, inputs: Sequence[tuple[Pieces, Graph]], *, uniform: bool = False) -> Typed:
        batch = Batch.of([(pieces.features, graph) for pieces, graph in inputs], device())
        return self.network.types(batch, uniform=uniform)

    @inference()
    def fresh_scores(self, queries: Sequence[Query], *, uniform: bool = False) -> list[torch.Tensor]:
        """With `uniform`, every attention is spread evenly, to measure what it is worth."""

        def run(inputs: Sequence[tuple[Pieces, Graph]]) -> list[torch.Tensor]:
            typed = self._typed(inputs, uniform=uniform)
            return [row.clone() for row in torch.stack([typed.telling, typed.holds], dim=1).cpu()]

        inputs = list(map(self._inputs, queries))
        return in_batches(run, inputs, size_of=_size, on_cpu=24, padded=_PADDED)

    def scores(self, queries: Sequence[Query]) -> torch.Tensor:
        known = self._kept.get(queries, lambda new: dict(zip(new, self.fresh_scores(new), strict=True)))
        return torch.stack([known[query] for query in queries])

    @inference()
    def looked(self, query: Query) -> dict[str, Looked]:
        """For each type."""
        pieces, graph = self._inputs(query)
        typed = self._typed([(pieces, graph)])
        atoms, words = (weights[0].cpu().double().numpy() for weights in (typed.on_atoms, typed.on_words))
        return {
            type_id: Looked(text_of(query), atoms[place], pieces.spans, words[place, : len(pieces.spans)])
            for place, type_id in enumerate(TYPES)
        }

    @inference()
    def ground(self, smiles: str, text: str) -> Grounding:
        pieces = self._splitter(text)
        batch = Batch.of([(pieces.features, graph_of(parse(smiles)))], device())
        result = self.network.ground(batch)
        from_pieces, from_atoms = (weights[0].cpu().double().numpy() for weights in result.looks[-1])
        parts = find_parts(text, pieces.spans, result.boundaries[0].argmax(1).tolist())
        return Grounding(parts, from_pieces, from_atoms, pieces.spans)
