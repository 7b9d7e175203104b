"""How the `grounded` checkpoint is made."""

import pickle
from pathlib import Path

import msgspec
import torch
from tqdm import tqdm

from engine.checkpoints import Checkpoint
from engine.entity_typing.grounded.network import build
from engine.entity_typing.grounded.pieces import Splitter
from engine.entity_typing.ontology import TYPES
from engine.entity_typing.variants import ModelCard
from engine.training.grounded.corpus import Corpus, build_corpus
from engine.training.grounded.lessons import Preparer
from engine.training.grounded.loop import fit

_STEPS = 0.2  # for each mention and epoch


def _corpus(data: Path, mentions: int, seed: int, state: Path) -> Corpus:
    """Kept beside the training state, since labelling the names takes minutes."""
    kept = state / f"grounded-corpus-{mentions}-{seed}.pickle"
    if not kept.exists():
        state.mkdir(parents=True, exist_ok=True)
        kept.with_suffix(".partial").write_bytes(pickle.dumps(build_corpus(data, mentions, seed)))
        kept.with_suffix(".partial").replace(kept)
    corpus: Corpus = pickle.loads(kept.read_bytes())
    return corpus


def train(
    card: ModelCard, checkpoint: Checkpoint, data: Path, state: Path, *, mentions: int, epochs: int, seed: int
) -> None:
    corpus = _corpus(data, mentions, seed, state)
    prepare = Preparer(Splitter(corpus.pieces))
    grounding, typing = (
        list(map(prepare, tqdm(lessons, desc="lessons", mininterval=10)))
        for lessons in (corpus.grounding, corpus.typing)
    )
    torch.manual_seed(seed)
    network, steps = build(card.architecture, len(corpus.pieces), len(TYPES)), round(_STEPS * mentions * epochs)
    fit(network, grounding, typing, steps=steps, seed=seed, state=state / f"grounded-{mentions}-{epochs}-{seed}.pt")
    notes = {"grounding_lessons": len(grounding), "typing_lessons": len(typing), "steps": steps, "seed": seed}
    finished = msgspec.to_builtins(msgspec.structs.replace(card, pieces=corpus.pieces))
    checkpoint.write({"training": notes, **finished}, network.state_dict())
