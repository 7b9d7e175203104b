"""What the reader is trained to do: tag, link, tell roles and phases, and predict neighbouring words."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np
import torch
from torch import nn

from engine.reader.features import Featuriser, padded, shape
from engine.reader.name_features import word_features
from engine.reader.network import PhraseStates, ReaderNetwork, WordStates, boundary_agreement
from engine.reader.pairs import PAIR_LABELS, SegmentBatch
from engine.reader.segments import find_segments, in_text_order
from engine.reader.tags import UNKNOWN
from engine.training.reader.examples import AnaphoraLabels, Example

_PREDICTED_WORDS = 1_200
_PREDICTION_WIDTH = 64
_STRUCTURE_WEIGHTS = 0.5, 0.1, 1.0  # every word has a phase, but few have a role
_NAMES_HIDDEN = 0.08  # the linker misses some


def _word_class(word: str) -> str:
    if word[0].isdigit() and len(word) < 8:
        return shape(word)
    return word.lower() if len(word) < 16 else f"…{word[-3:]}"


class ReaderLoss(nn.Module):
    def __init__(self, network: ReaderNetwork, featuriser: Featuriser, corpus: Sequence[Example]) -> None:
        super().__init__()
        self.network = network
        self.featuriser = featuriser
        counts = Counter(_word_class(word) for example in corpus for word in example.words.strings)
        self._classes = {name: index for index, (name, _) in enumerate(counts.most_common(_PREDICTED_WORDS - 1), 1)}
        self.next_word, self.previous_word = (
            nn.Sequential(
                nn.Linear(network.config.width, _PREDICTION_WIDTH),
                nn.Tanh(),
                nn.Linear(_PREDICTION_WIDTH, _PREDICTED_WORDS),
            )
            for _ in range(2)
        )

    def forward(self, examples: Sequence[Example], language_weight: float) -> torch.Tensor:
        """The loss per word."""
        device = self.network.norm.weight.device
        states = self.network(self.featuriser([example.words.strings for example in examples]).to(device))
        loss = _tag_loss(states.chemical_tags, [example.chemical_tags for example in examples])
        if language_weight:
            loss = loss + language_weight * self._language_loss(states, examples)
        examples = list(map(_with_names_hidden, examples))
        known = padded([word_features(example.words, example.names) for example in examples], device)
        phrases = self.network.phrases(states, known)
        if all(example.structure for example in examples):
            for head, (weight, logits) in enumerate(zip(_STRUCTURE_WEIGHTS, phrases.structure, strict=True)):
                loss = loss + weight * _tag_loss(logits, [example.structure[head] for example in examples])
        labels = [example.anaphora for example in examples if example.anaphora]
        if len(labels) == len(examples):
            wanted = [label.soft_tags or (label.mention_tags, label.nested_tags) for label in labels]
            loss = loss + sum(map(_tag_loss, (phrases.mention_tags, phrases.nested_tags), zip(*wanted, strict=True)))
            loss = loss + sum(map(_pointer_loss, phrases.pointers, labels))
            loss = loss + self._pair_loss(phrases, examples, labels)
        return loss / sum(len(example.words.strings) for example in examples)

    def _language_loss(self, states: WordStates, examples: Sequence[Example]) -> torch.Tensor:
        """Each direction of the lower layer predicts the word that it has not seen yet."""
        classes = [
            np.array([self._classes.get(_word_class(word), 0) for word in example.words.strings])
            for example in examples
        ]
        onward, backward = states.lower.chunk(2, dim=-1)
        following = _tag_loss(self.next_word(onward), [np.append(row[1:], UNKNOWN) for row in classes])
        return following + _tag_loss(self.previous_word(backward), [np.append(UNKNOWN, row[:-1]) for row in classes])

    def _pair_loss(
        self, states: PhraseStates, examples: Sequence[Example], labels: list[AnaphoraLabels]
    ) -> torch.Tensor:
        heads = [head.detach().log_softmax(-1).cpu().numpy() for head in (states.mention_tags, states.nested_tags)]
        segments = []
        for row, (example, label) in enumerate(zip(examples, labels, strict=True)):
            # The tagger's own false finds teach the scorer to leave such segments unlinked.
            mention_tags, nested_tags = (head[row, : len(label.mention_tags)] for head in heads)
            outer, inner = find_segments(example.words, mention_tags, nested_tags, states.pointers[row])
            stray = [span for span in outer if not label.mention_tags[span.start : span.end].any()]
            stray += [span for span in inner if not label.nested_tags[span.start : span.end].any()]
            segments.append(in_text_order(label.segments + stray))
        texts, names = [example.words.strings for example in examples], [example.names for example in examples]
        batch = SegmentBatch.of(texts, segments, names, states.states.device)
        earlier = batch.earlier()
        wanted = np.zeros((*earlier.shape, PAIR_LABELS), dtype=np.float32)
        for row, (spans, label) in enumerate(zip(segments, labels, strict=True)):
            place = {span: index for index, span in enumerate(spans)}
            for (later, former, kind), probability in label.links.items():
                wanted[row, place[later], place[former], kind] = probability
        target = torch.from_numpy(wanted).to(earlier.device)[earlier]
        rounds = self.network.pairs(states.vectors, states.states, batch)
        losses = [
            nn.functional.binary_cross_entropy_with_logits(logits[earlier], target, reduction="sum")
            for logits in rounds
        ]
        return torch.stack(losses).mean()


def _pointer_loss(pointers: torch.Tensor, labels: AnaphoraLabels) -> torch.Tensor:
    return -boundary_agreement(pointers[: len(labels.mention_tags)], labels.outer).sum() / 2


def _tag_loss(logits: torch.Tensor, tags: Sequence[np.ndarray]) -> torch.Tensor:
    """Each text's tags are classes, or probabilities for them."""
    is_soft = tags[0].ndim == 2
    target = padded(tags, logits.device, 0 if is_soft else UNKNOWN).flatten(0, 1)
    return nn.functional.cross_entropy(logits.flatten(0, 1), target.float() if is_soft else target, reduction="sum")


def _with_names_hidden(example: Example) -> Example:
    is_kept = (torch.rand(len(example.names)) > _NAMES_HIDDEN).tolist()
    return replace(example, names=list(compress(example.names, is_kept)))
