"""The reader's training from start to end: learn the language, train teachers, then learn from their joint labels."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import torch
from msgspec import Struct
from msgspec.structs import asdict

from engine.anaphora.resolvers import NEURAL, reader_checkpoint
from engine.checkpoints import Checkpoint
from engine.datasets.chemu import GoldRelation
from engine.devices import device
from engine.evaluation.anaphora import score_relations
from engine.reader.features import Featuriser
from engine.reader.loading import load_reader, save_reader
from engine.reader.network import ReaderNetwork
from engine.training.reader.corpus import Corpus, read_corpus
from engine.training.reader.encoder import new_reader, with_transformer
from engine.training.reader.examples import Example
from engine.training.reader.loop import Share, run_stage
from engine.training.reader.loss import ReaderLoss
from engine.training.reader.teaching import opinions, taught

_LANGUAGE_WEIGHT = 0.3
_OLDER_A_ROUND = 4_000


class Options(Struct, frozen=True):
    encoder: str
    encoder_layers: int
    length: float  # scales every stage
    seed: int
    tuning_held_out: bool


class Lessons(NamedTuple):
    """Text that the teachers have labelled."""

    modern: list[Example]
    journals: list[Example]
    older: list[Example]


@dataclass
class Course:
    """Each stage gives a new network. One whose state is complete costs nothing to run again."""

    corpus: Corpus
    featuriser: Featuriser
    options: Options
    state: Path

    def language(self, number: int) -> ReaderNetwork:
        texts = self.corpus.texts
        torch.manual_seed(self.options.seed + number)
        epochs = [(texts.modern, 2.5), (texts.older, 1.2), (texts.journals, 3), (texts.joined, 0.6), (texts.prose, 2)]
        shares = [Share(examples, count, _LANGUAGE_WEIGHT) for examples, count in epochs]
        network, _ = new_reader(self.options.encoder)
        return self._stage(f"language-{number}", network, 3e-3, shares + self._labelled(3, 2, 1))

    def teacher(self, number: int, network: ReaderNetwork) -> ReaderNetwork:
        shares = [*self._labelled(3, 6, 4), Share(self.corpus.texts.modern, 0.15)]
        return self._stage(f"teacher-{number}", network, 2e-3, shares)

    def transformer_teacher(self, network: ReaderNetwork) -> ReaderNetwork:
        texts = self.corpus.texts
        examples = [*texts.modern, *texts.journals, *texts.prose, *self.corpus.chemu.annotated]
        words = self.featuriser([[word for example in examples for word in example.words.strings]])
        pieces = Counter(words.pieces[words.words].flatten().tolist())
        commonest = (piece for piece, _ in pieces.most_common())
        torch.manual_seed(self.options.seed)
        network = with_transformer(network, self.options.encoder, self.options.encoder_layers, commonest)
        shares = [*self._labelled(4, 7, 4), Share(texts.modern, 0.3), Share(texts.journals, 0.3)]
        return self._stage("transformer-teacher", network, 1.5e-3, shares)

    def lessons(self, number: int, teachers: Sequence[ReaderNetwork]) -> Lessons:
        """Each round takes other older patents."""
        texts = self.corpus.texts
        older = texts.older[number * _OLDER_A_ROUND :][:_OLDER_A_ROUND]
        return Lessons(*(taught(teachers, self.featuriser, own) for own in (texts.modern, texts.journals, older)))

    def student(
        self, name: str, network: ReaderNetwork, lessons: Lessons, *, length: float, is_last: bool = False
    ) -> ReaderNetwork:
        texts = self.corpus.texts
        shares = [Share(lessons.modern, 3), Share(lessons.journals, 2), Share(lessons.older, 1)]
        shares += [
            Share(texts.joined, 0.4),
            Share(texts.prose, 1.5),
            *self._labelled(5 if is_last else 3, 7, 4, is_last=is_last),
        ]
        return self._stage(name, network, 2e-3, [replace(share, epochs=share.epochs * length) for share in shares])

    def tuning_score(self, *networks: ReaderNetwork) -> float:
        tuning = self.corpus.tuning
        found = [
            [GoldRelation(edge.type, edge.anaphor, edge.antecedent) for edge in opinion.edges]
            for opinion in opinions(networks, self.featuriser, tuning.annotated)
        ]
        return float(score_relations([snippet.relations for snippet in tuning.snippets], found)["closed"]["all"].f1)

    def _labelled(self, plain: float, recombined: float, restyled: float, *, is_last: bool = False) -> list[Share]:
        """Each number is the passes through the snippets, in that form."""
        corpus = self.corpus
        sources = [corpus.chemu, *[corpus.tuning] * (is_last and not self.options.tuning_held_out)]
        annotated = [example for source in sources for example in source.annotated]
        copies = [
            ([example for source in sources for example in source.recombined], recombined),
            ([example for source in sources for example in source.restyled], restyled),
        ]
        written = corpus.written.recombined + corpus.written.restyled
        return [
            Share(annotated, plain),
            *(Share(examples, passes * len(annotated) / len(examples)) for examples, passes in copies),
            Share(corpus.written.annotated, plain),
            Share(written, (recombined + 2 * restyled) * len(corpus.written.annotated) / len(written)),
        ]

    def _stage(self, name: str, network: ReaderNetwork, rate: float, shares: Sequence[Share]) -> ReaderNetwork:
        seed = self.options.seed + int(hashlib.sha256(name.encode()).hexdigest()[:6], 16)
        torch.manual_seed(seed)
        loss = ReaderLoss(deepcopy(network), self.featuriser, self.corpus.texts.modern).to(device())
        run_stage(
            loss,
            [replace(share, epochs=share.epochs * self.options.length) for share in shares],
            rate=rate,
            seed=seed,
            state_file=self.state / f"{name}.pt",
            check=lambda average: f"closed F1 {self.tuning_score(average):.1f} on the tuning slice",
        )
        return loss.network


def train_reader(data: Path, checkpoint: Checkpoint, state: Path, options: Options, *, as_transformer: bool) -> None:
    """Run again with the same options, it goes on from `state`. `as_transformer` chooses who learns last."""
    torch.set_flush_denormal(True)
    _, tokenizer_json = new_reader(options.encoder)
    state /= f"reader-{hashlib.sha256(repr(options).encode()).hexdigest()[:8]}"
    course = Course(read_corpus(data, options.seed), Featuriser(tokenizer_json), options, state)
    starts = [course.language(number) for number in range(2)]
    small = [course.teacher(number, start) for number, start in enumerate(starts)]
    large = [course.transformer_teacher(starts[1])] if options.encoder_layers else []
    student = course.student("student", small[0], course.lessons(0, small), length=1)
    # The installed reader teaches too. It has seen the tuning slice, and other pieces would mean nothing to it.
    shipped = reader_checkpoint(NEURAL)
    is_usable = not options.tuning_held_out and options.encoder == shipped.read_card()["training"]["encoder"]
    installed = [load_reader(shipped).network.float()] if is_usable else []
    lessons = course.lessons(1, [student, small[1], *large, *installed])
    if as_transformer:
        network = course.student("transformer", large[0], lessons, length=0.15, is_last=True)
    else:
        network = course.student("last-student", student, lessons, length=1.5, is_last=True)
    save_reader(checkpoint, network, tokenizer_json, {"training": asdict(options)})
