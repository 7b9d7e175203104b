"""The reader's training from start to end: learn the language, learn ChEMU-Ref, then learn from its own labels."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import torch

from engine.checkpoints import Checkpoint
from engine.datasets.chemu import GoldRelation
from engine.devices import device
from engine.evaluation.anaphora import score_relations
from engine.reader.features import Featuriser
from engine.reader.inference import Reader
from engine.reader.loading import save_reader
from engine.reader.network import ReaderNetwork
from engine.training.reader_corpus import Corpus, read_corpus, whole
from engine.training.reader_encoder import new_reader
from engine.training.reader_examples import Example, anaphora_labels
from engine.training.reader_loop import Share, run_stage
from engine.training.reader_loss import ReaderLoss

_OLDER_SELF_LABELLED = 3_000
_FEWEST_SELF_LABELLED_RELATIONS = 2


def train_reader(
    data: Path,
    checkpoint: Checkpoint,
    state: Path,
    *,
    encoder: str,
    layers: int,
    length: float,
    seed: int,
    hold_out: bool,
) -> None:
    """`length` scales every stage. Run again with the same options, it goes on from `state`."""
    options = {
        "encoder": encoder,
        "encoder_layers": layers,
        "length": length,
        "seed": seed,
        "tuning_held_out": hold_out,
    }
    state = state / f"reader-{hashlib.sha256(repr(options).encode()).hexdigest()[:8]}"
    torch.manual_seed(seed)
    torch.set_flush_denormal(True)
    network, tokenizer_json = new_reader(encoder, layers)
    corpus = read_corpus(data, seed, hold_out=hold_out)
    featuriser = Featuriser(tokenizer_json)
    loss = ReaderLoss(network, featuriser, corpus.modern + corpus.annotated).to(device())
    check = _tuning_check(corpus, featuriser)

    def stage(number: int, name: str, rate: float, shares: Sequence[Share]) -> None:
        scaled = [replace(share, epochs=share.epochs * length) for share in shares]
        run_stage(loss, scaled, rate=rate, seed=3 * seed + number, state_file=state / f"{name}.pt", check=check)

    def chemu(epochs: float, copies: float) -> list[Share]:
        return [
            Share(corpus.annotated, epochs),
            Share(corpus.recombined, copies * len(corpus.annotated) / len(corpus.recombined)),
        ]

    silver = [Share(corpus.modern, 3, 0.3), Share(corpus.older, 1.5, 0.3), Share(corpus.prose, 3, 0.3)]
    stage(0, "language", 3e-3, [*silver, *chemu(4, 3)])
    stage(1, "teacher", 2e-3, [*chemu(3, 5), Share(corpus.modern, 0.15), Share(corpus.prose, 0.3)])
    for turn, (name, rate) in enumerate([("student", 2e-3), ("second-student", 1.5e-3)]):
        teacher = Reader(network.eval(), featuriser)
        fresh = corpus.older[turn * _OLDER_SELF_LABELLED : (turn + 1) * _OLDER_SELF_LABELLED]
        modern, older = _self_labelled(teacher, corpus.modern), _self_labelled(teacher, fresh)
        stage(2 + turn, name, rate, [Share(modern, 3.5), Share(older, 1), Share(corpus.prose, 2), *chemu(4, 8)])
    save_reader(checkpoint, network, tokenizer_json, {"training": options})


def _self_labelled(teacher: Reader, examples: list[Example]) -> list[Example]:
    readings = teacher.read([example.words for example in examples])
    return [
        replace(example, anaphora=anaphora_labels(example.words, reading.edges))
        for example, reading in zip(examples, readings, strict=True)
        if len(reading.edges) >= _FEWEST_SELF_LABELLED_RELATIONS
    ]


def _tuning_check(corpus: Corpus, featuriser: Featuriser) -> Callable[[ReaderNetwork], str]:
    texts = [whole(snippet.text) for snippet in corpus.tuning]

    def check(network: ReaderNetwork) -> str:
        if not texts:
            return ""
        readings = Reader(network, featuriser).read(texts)
        found = [
            [GoldRelation(edge.type, edge.anaphor, edge.antecedent) for edge in reading.edges] for reading in readings
        ]
        scores = score_relations([snippet.relations for snippet in corpus.tuning], found)
        return f"closed F1 {scores['closed']['all'].f1:.1f} on the tuning slice"

    return check
