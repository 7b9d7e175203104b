"""Training the grounded network on both kinds of lesson at once. Seeded and resumable."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from more_itertools import chunked
from torch import nn
from tqdm import tqdm

from engine.devices import device
from engine.entity_typing.grounded.network import Batch, GroundedNetwork
from engine.entity_typing.grounded.parts import Looks
from engine.training.grounded.lessons import IGNORED, Prepared

_ROUND_WEIGHTS = 0.15, 0.3, 0.5, 1.0  # the last rounds'
_SAVED_EVERY = 500
_TINY = 1e-8


class Course(NamedTuple):
    grounding_batch: int = 32
    typing_batch: int = 56
    rate: float = 2e-3


_FIRST_COURSE = Course()


def _padded(arrays: Sequence[np.ndarray], fill: float = 0) -> torch.Tensor:
    stacked = np.full((len(arrays), *np.max([array.shape for array in arrays], axis=0)), fill, dtype=arrays[0].dtype)
    for place, array in zip(stacked, arrays, strict=True):
        place[tuple(map(slice, array.shape))] = array
    return torch.from_numpy(stacked).to(device())


def _surprise(weights: torch.Tensor, wanted: torch.Tensor, spread: float) -> torch.Tensor:
    """For each row: that its attention lies on what it wants, and evenly over it; or on nothing, if it wants none."""
    weights, counts = weights.float(), wanted.sum(-1)
    reached = torch.where(counts > 0, (weights * wanted).sum(-1), 1 - weights.sum(-1)).clamp(min=_TINY)
    shares = (
        ((weights + _TINY).log() * wanted).sum(-1) / counts.clamp(min=1) + counts.clamp(min=1).log() - reached.log()
    )
    return -reached.log() - spread * shares * (counts > 0)


def _looking_loss(looks: Looks, wanted: torch.Tensor, is_taught: torch.Tensor, is_word: torch.Tensor) -> torch.Tensor:
    from_words = _surprise(looks.from_words.mean(1), wanted, 0.5)[is_taught].sum()
    owners = (wanted & is_word[..., None]).mT
    return from_words + 0.2 * _surprise(looks.from_atoms.mean(1), owners, 0.0)[owners.any(2)].sum()


def grounding_loss(network: GroundedNetwork, lessons: Sequence[Prepared]) -> torch.Tensor:
    batch = Batch.of([(lesson.features, lesson.graph) for lesson in lessons], device())
    result = network.ground(batch)
    wanted = _padded([lesson.wanted[lesson.rows.clip(min=-1)] for lesson in lessons])
    is_taught = _padded([lesson.rows != IGNORED for lesson in lessons])
    boundaries, locants = (
        _padded([getattr(one, name) for one in lessons], IGNORED).long() for name in ("boundaries", "locants")
    )
    rounds = zip(reversed(_ROUND_WEIGHTS), reversed(result.looks), strict=False)
    loss = sum(weight * _looking_loss(looks, wanted, is_taught, boundaries > 0) for weight, looks in rounds)
    loss += 0.5 * nn.functional.cross_entropy(result.boundaries.float().mT, boundaries, reduction="sum")
    loss += 0.1 * nn.functional.cross_entropy(result.locants.float().mT, locants, reduction="sum")
    return loss / (20 * len(lessons))


def typing_loss(network: GroundedNetwork, lessons: Sequence[Prepared]) -> torch.Tensor:
    typed = network.types(Batch.of([(lesson.features, lesson.graph) for lesson in lessons], device()))
    chances = _padded([lesson.chances for lesson in lessons if lesson.chances is not None]).float()
    proofs = _padded([lesson.proofs for lesson in lessons if lesson.proofs is not None])
    errors = nn.functional.binary_cross_entropy_with_logits(
        torch.stack([typed.telling, typed.holds], dim=1).float(), chances, reduction="none"
    ).sum(2)
    return (errors[:, 0] + 0.4 * errors[:, 1] + 0.25 * _surprise(typed.on_atoms, proofs, 0.3).sum(1)).mean() / 3


def _batches(lessons: Sequence[Prepared], size: int, seed: int) -> Iterator[list[Prepared]]:
    """For ever, each of lessons of like size."""
    chance = random.Random(seed)
    while True:
        order = sorted(lessons, key=lambda lesson: lesson.size + 0.5 * len(lesson.features) + 25 * chance.random())
        batches = list(chunked(order, size))
        chance.shuffle(batches)
        yield from batches


def fit(
    network: GroundedNetwork,
    grounding: Sequence[Prepared],
    typing: Sequence[Prepared],
    *,
    steps: int,
    seed: int,
    state: Path,
    course: Course = _FIRST_COURSE,
) -> None:
    """Trains in place, taking up the `state` file if there is one."""
    network.to(device()).train()
    optimiser = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    done = 0
    if state.exists():
        saved = torch.load(state, "cpu", weights_only=True)
        done = saved["done"]
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
    pairs = zip(
        _batches(grounding, course.grounding_batch, seed), _batches(typing, course.typing_batch, seed), strict=True
    )
    losses = torch.zeros(2)
    with tqdm(desc="grounded", initial=done, total=steps, mininterval=10) as bar:
        for step, (pointed, typed) in zip(range(steps), pairs, strict=False):
            if step < done:
                continue
            torch.manual_seed(seed * 1_000_000 + step)
            optimiser.param_groups[0]["lr"] = course.rate * min(
                (step + 1) / (0.02 * steps), 1, 1.5 * (1 - step / steps)
            )
            loss = torch.stack([grounding_loss(network, pointed), typing_loss(network, typed)])
            loss.sum().backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
            optimiser.zero_grad()
            losses += 0.01 * (loss.detach().cpu() - losses)
            bar.set_postfix(grounding=f"{losses[0]:.4f}", typing=f"{losses[1]:.4f}", refresh=False)
            bar.update()
            if (step + 1) % _SAVED_EVERY == 0 or step + 1 == steps:
                state.parent.mkdir(parents=True, exist_ok=True)
                progress = {"done": step + 1, "network": network.state_dict(), "optimiser": optimiser.state_dict()}
                torch.save(progress, state.with_suffix(".partial"))
                state.with_suffix(".partial").replace(state)
    network.eval()
