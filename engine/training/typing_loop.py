"""Training a typing network: equation 8, and for `tuned` the alignment loss. Seeded and resumable."""

import hashlib
import random
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from more_itertools import chunked
from torch import nn
from tqdm import tqdm

from engine.datasets.named_groups import groups_named
from engine.devices import device
from engine.entity_typing.graphs import molecule_of
from engine.entity_typing.model import TypingModel
from engine.entity_typing.network import DefinitionInput, Fused, MentionInput
from engine.entity_typing.ontology import TYPES
from engine.entity_typing.queries import Definition, Query

_BATCH = 64
_DEFINITIONS_AT_ONCE = 16  # of like size, so that little of the cross-modal layer's work is padding
_RATE = 3e-3
_ALIGNMENT_WEIGHT = 0.01


class Example(NamedTuple):
    query: Query
    labels: dict[str, float]


class _Prepared(NamedTuple):
    inputs: DefinitionInput
    named: torch.Tensor  # [tokens, atoms], true where the token names a group that holds the atom


def _prepare(model: TypingModel, definitions: Sequence[Definition]) -> list[_Prepared]:
    prepared = []
    for definition, inputs in zip(definitions, model.definition_inputs(definitions), strict=True):
        named = torch.zeros(len(inputs.tokens), len(inputs.graph.atoms), dtype=torch.bool)
        if model.card.taught_alignment and definition.smiles:
            for word, _, atoms in groups_named(molecule_of(definition), definition.words):
                named[inputs.token_words.index(word), list(atoms)] = True
        prepared.append(_Prepared(inputs, named))
    return prepared


def _surprise(attention: torch.Tensor, wanted: torch.Tensor) -> torch.Tensor:
    """Summed over the rows that want something: how little of their crossing attention reaches it."""
    rows = wanted.any(2)
    attention, wanted = attention[rows] + 1e-9, wanted[rows]
    reached = (attention * wanted).sum(1).log()
    # The second term asks for some attention to cross at all.
    return -(reached - attention.sum(1).log() + 0.05 * reached).sum()


def alignment_loss(fused: Fused, named: Sequence[torch.Tensor]) -> torch.Tensor:
    """A word that names a group should look at its atoms; more weakly, they should look back."""
    assert fused.attention is not None
    attention, first = fused.attention.mean(1), fused.first_token
    wanted = torch.zeros(len(named), attention.shape[1] - first, first, dtype=torch.bool)
    for row, pairs in zip(wanted, named, strict=True):
        row[: pairs.shape[0], : pairs.shape[1]] = pairs
    wanted = wanted.to(attention.device)
    return _surprise(attention[:, first:, :first], wanted) + 0.1 * _surprise(attention[:, :first, first:], wanted.mT)


def _batch_loss(
    model: TypingModel, mentions: Sequence[MentionInput], definitions: Sequence[_Prepared], targets: torch.Tensor
) -> torch.Tensor:
    distinct = sorted({id(entry): entry for entry in definitions}.values(), key=lambda entry: entry.inputs.size)
    features, misalignment = [], 0.0
    for chunk in chunked(distinct, _DEFINITIONS_AT_ONCE):
        fused = model.network.fuse([entry.inputs for entry in chunk])
        features.append(fused.features)
        if model.card.taught_alignment:
            misalignment += alignment_loss(fused, [entry.named for entry in chunk])
    rows = {id(entry): row for row, entry in enumerate(distinct)}
    logits = model.network(mentions, torch.cat(features)[[rows[id(entry)] for entry in definitions]])
    loss = nn.functional.multilabel_soft_margin_loss(logits, targets.to(logits.device))
    return loss + _ALIGNMENT_WEIGHT * misalignment / len(mentions)


def target_rows(labels: Sequence[dict[str, float]]) -> torch.Tensor:
    return torch.tensor([[chances.get(type_id, 0.0) for type_id in TYPES] for chances in labels])


def fit(model: TypingModel, examples: Sequence[Example], *, name: str, epochs: int, seed: int, state: Path) -> None:
    """Trains in place. State is saved after each epoch, and taken up only by a run with the same data and settings."""
    network = model.network.to(device()).train()
    queries = [example.query for example in examples]
    targets = target_rows([example.labels for example in examples])
    digest = hashlib.sha256(repr((model.card, epochs, seed, queries)).encode() + targets.numpy().tobytes()).hexdigest()
    state_file = state / f"typing-{name}.pt"
    optimiser = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.98), eps=1e-9, weight_decay=0.03, fused=True)
    for parameter in network.parameters():
        parameter.grad = torch.zeros_like(parameter)  # sparse gradients add into this, as AdamW needs
    done = 0
    if state_file.exists() and (saved := torch.load(state_file, "cpu", weights_only=True))["digest"] == digest:
        done = saved["done"]
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
    if done < epochs:
        mentions = model.mention_inputs(queries)
        distinct = list(dict.fromkeys(query.definition for query in queries))
        prepared = dict(zip(distinct, _prepare(model, distinct), strict=True))
    starts = range(0, len(examples), _BATCH)
    steps = epochs * len(starts)
    with tqdm(desc=name, initial=done * len(starts), total=steps, mininterval=2) as bar:
        for epoch in range(done, epochs):
            torch.manual_seed(seed * 1_000 + epoch)
            order = random.Random(seed * 1_000 + epoch).sample(range(len(examples)), len(examples))
            total = 0.0
            for step, start in enumerate(starts, epoch * len(starts)):
                batch = order[start : start + _BATCH]
                optimiser.param_groups[0]["lr"] = _RATE * min((step + 1) / (0.05 * steps), 1.05 * (1 - step / steps))
                definitions = [prepared[queries[index].definition] for index in batch]
                loss = _batch_loss(model, [mentions[index] for index in batch], definitions, targets[batch])
                loss.backward()
                optimiser.step()
                optimiser.zero_grad(set_to_none=False)
                total += loss.item()
                bar.update()
            bar.set_postfix(loss=f"{total / len(starts):.4f}", refresh=False)
            state.mkdir(parents=True, exist_ok=True)
            progress = {"network": network.state_dict(), "optimiser": optimiser.state_dict()}
            torch.save({"digest": digest, "done": epoch + 1, **progress}, state_file.with_suffix(".partial"))
            state_file.with_suffix(".partial").replace(state_file)
    network.eval()
