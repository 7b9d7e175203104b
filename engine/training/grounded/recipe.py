"""How the `grounded` checkpoint is made."""

import pickle
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import msgspec
import torch
from tqdm import tqdm

from engine.checkpoints import Checkpoint
from engine.entity_typing.grounded.network import build
from engine.entity_typing.grounded.pieces import Splitter
from engine.entity_typing.ontology import TYPES
from engine.entity_typing.variants import ModelCard
from engine.training.grounded.corpus import build_corpus
from engine.training.grounded.lessons import Lesson, Prepared, Preparer
from engine.training.grounded.loop import Course, fit
from engine.training.grounded.word_lessons import word_lessons

_STEPS, _WORD_STEPS = 0.2, 0.06  # for each mention and epoch
_WORD_COURSE = Course(grounding_batch=16, typing_batch=192, rate=1e-3)
_Made = TypeVar("_Made")


def _kept(path: Path, make: Callable[[], _Made]) -> _Made:
    """Lessons are kept beside the training state, since labelling the names takes minutes."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.with_suffix(".partial").write_bytes(pickle.dumps(make()))
        path.with_suffix(".partial").replace(path)
    made: _Made = pickle.loads(path.read_bytes())
    return made


def train(
    card: ModelCard, checkpoint: Checkpoint, data: Path, state: Path, *, mentions: int, epochs: int, seed: int
) -> None:
    corpus = _kept(state / f"grounded-corpus-{mentions}-{seed}.pickle", lambda: build_corpus(data, mentions, seed))
    prepare = Preparer(Splitter(corpus.pieces))

    def prepared(lessons: list[Lesson]) -> list[Prepared]:
        return list(map(prepare, tqdm(lessons, desc="lessons", mininterval=10)))

    grounding, typing, run = prepared(corpus.grounding), prepared(corpus.typing), f"{mentions}-{epochs}-{seed}.pt"
    torch.manual_seed(seed)
    network = build(card.architecture, len(corpus.pieces), len(TYPES))
    steps, word_steps = (round(share * mentions * epochs) for share in (_STEPS, _WORD_STEPS))
    fit(network, grounding, typing, steps=steps, seed=seed, state=state / f"grounded-{run}")
    words = _kept(state / f"grounded-words-{mentions}-{seed}.pickle", lambda: word_lessons(data, mentions, seed))
    mixed = prepared(words) + typing[::3]
    fit(
        network,
        grounding,
        mixed,
        steps=word_steps,
        seed=seed,
        state=state / f"grounded-words-{run}",
        course=_WORD_COURSE,
    )
    notes = {
        "grounding_lessons": len(grounding),
        "typing_lessons": len(typing) + len(words),
        "steps": steps + word_steps,
        "seed": seed,
    }
    finished = msgspec.to_builtins(msgspec.structs.replace(card, pieces=corpus.pieces))
    checkpoint.write({"training": notes, **finished}, network.state_dict())
