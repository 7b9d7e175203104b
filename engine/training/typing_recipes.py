"""How each typing checkpoint is made."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import torch
from msgspec import to_builtins
from msgspec.structs import replace

from engine.checkpoints import Checkpoint
from engine.entity_typing.frozen_text import Encoded, FrozenEncoder, FrozenText
from engine.entity_typing.hashed_text import HashedText
from engine.entity_typing.model import TypingModel, read_model
from engine.entity_typing.queries import PARTS, query_for, without
from engine.entity_typing.variants import VARIANTS, Architecture, ModelCard
from engine.training import typing_corpus
from engine.training.grounded import recipe
from engine.training.typing_adjustment import fit_adjustments
from engine.training.typing_corpus import TrainingMention
from engine.training.typing_loop import Example, fit, target_rows

_READ_DEV = "The labelling rules were written after reading the dev set, so dev scores run higher than unseen ones."
_MODEL_MADE = f"Trained on model-made labels, with no human type labels. {_READ_DEV}"
_RULES = f"The labelling rules alone, with no network. {_READ_DEV}"
_DISTANT = "Trained on the paper's own distant labels, with no human type labels."
_TUNED = f"Trained on model-made labels; its last layer then learned from CHEMET dev. {_READ_DEV}"
# The best threshold for F1 lies below one half when the labels are chances.
_THRESHOLD = 0.45


class _RememberingEncoder(FrozenEncoder):
    """Encodes each passage once, for all variants and epochs."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._known: dict[tuple[str, ...], Encoded] = {}

    def encode(self, passages: Sequence[tuple[str, ...]], on_cpu: int = 32) -> list[Encoded]:
        new = [passage for passage in passages if passage not in self._known]
        self._known.update(zip(new, super().encode(new), strict=True))
        return [self._known[passage] for passage in passages]


def _examples(mentions: Sequence[TrainingMention], architecture: Architecture) -> list[Example]:
    return [Example(query_for(mention.text, mention.chemical, architecture), mention.labels) for mention in mentions]


def _with_parts_hidden(example: Example, chance: random.Random) -> Example:
    """So that each input can answer alone, and hiding one to explain a type is nothing new to the model."""
    if chance.random() < 0.8:
        return example
    return example._replace(query=without(example.query, [part for part in PARTS if chance.random() < 0.45]))


@dataclass
class Trainer:
    data: Path
    output: Path
    state: Path
    encoder_name: str
    mentions: int  # for the paper's variants; `tuned` and `grounded`, whose text sides are cheap, get more
    epochs: int
    seed: int

    @cached_property
    def _encoder(self) -> FrozenEncoder:
        return _RememberingEncoder(self.encoder_name)

    @cached_property
    def _model_labelled(self) -> list[TrainingMention]:
        return typing_corpus.model_labelled(self.data, self.mentions, self.seed)

    def train(self, variant: str, *, distant: bool = False) -> Checkpoint:
        architecture = VARIANTS[variant].architecture
        if architecture.mention == "rules":
            checkpoint = Checkpoint(self.output / "typing" / f"{variant}.json")
            checkpoint.write(
                to_builtins(ModelCard(architecture=architecture, threshold=_THRESHOLD, protocol=_RULES)), {}
            )
            return checkpoint
        if architecture.mention == "parts":
            card = ModelCard(
                architecture=architecture, taught_alignment=True, threshold=_THRESHOLD, protocol=_MODEL_MADE
            )
            checkpoint = Checkpoint(self.output / "typing" / f"{variant}.json")
            recipe.train(
                card, checkpoint, self.data, self.state, mentions=self.mentions, epochs=self.epochs, seed=self.seed
            )
            return checkpoint
        if architecture.light:
            return self._train_tuned(variant, architecture)
        if distant:
            mentions = typing_corpus.with_given_labels(typing_corpus.read_chemet(self.data, "distant"))
            card = ModelCard(architecture=architecture, encoder=self.encoder_name, protocol=_DISTANT)
        else:
            mentions = self._model_labelled
            card = ModelCard(
                architecture=architecture, encoder=self.encoder_name, protocol=_MODEL_MADE, threshold=_THRESHOLD
            )
        text = FrozenText(self._encoder, architecture.mention)
        return self._fit("distant-" * distant + variant, card, text, _examples(mentions, architecture))

    def _train_tuned(self, name: str, architecture: Architecture) -> Checkpoint:
        mentions = typing_corpus.model_labelled(self.data, 2 * self.mentions, self.seed)
        mentions += typing_corpus.described_molecules(self.data, mentions, self.seed)
        chance = random.Random(self.seed)
        examples = [_with_parts_hidden(example, chance) for example in _examples(mentions, architecture)]
        card = ModelCard(architecture=architecture, taught_alignment=True, threshold=_THRESHOLD, protocol=_MODEL_MADE)
        checkpoint = self._fit(name, card, HashedText(), examples)
        self._learn_from_dev(checkpoint)
        return checkpoint

    def _fit(self, name: str, card: ModelCard, text: HashedText | FrozenText, examples: list[Example]) -> Checkpoint:
        torch.manual_seed(self.seed)
        model = TypingModel(card, text)
        fit(model, examples, name=name, epochs=self.epochs, seed=self.seed, state=self.state)
        checkpoint = Checkpoint(self.output / "typing" / f"{name}.json")
        model.save(checkpoint, {"training": {"mentions": len(examples), "epochs": self.epochs, "seed": self.seed}})
        return checkpoint

    def _learn_from_dev(self, checkpoint: Checkpoint) -> None:
        model = read_model(checkpoint)
        sentences = typing_corpus.read_chemet(self.data, "dev")
        papers = [sentence.paper for sentence in sentences for _ in sentence.mentions]
        examples = _examples(typing_corpus.with_given_labels(sentences), model.architecture)
        logits = model.unadjusted_logits([example.query for example in examples]).clone()
        targets = target_rows([example.labels for example in examples])
        model.adjustments = fit_adjustments(logits, targets, papers, [example.query.name for example in examples])
        model.card = replace(model.card, human_papers=tuple(sorted(set(papers))), protocol=_TUNED)
        model.save(checkpoint, {"training": checkpoint.read_card()["training"]})
