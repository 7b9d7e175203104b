"""One stage of the reader's training: seeded, resumable, and ending on an average of its last weights."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn
from tqdm import tqdm

from engine.batching import by_size
from engine.reader.network import ReaderNetwork
from engine.training.reader.examples import Example
from engine.training.reader.loss import ReaderLoss

_BATCH_WORDS = 1_300
_ENCODER_RATE = 1.5e-4
_WARM_UP_STEPS = 60
_STEPS_BETWEEN_AVERAGES = 5


@dataclass(frozen=True)
class Share:
    """Examples, and how often a stage goes through them."""

    examples: Sequence[Example]
    epochs: float
    language_weight: float = 0.0


def _schedule(shares: Sequence[Share], seed: int) -> list[tuple[list[Example], float]]:
    """Batches of like length, with every share spread evenly over the stage."""
    chance = random.Random(seed)
    timed = []
    for share in shares:
        batches: list[list[Example]] = []
        remaining = round(share.epochs * len(share.examples))
        while remaining:
            drawn = chance.sample(share.examples, min(remaining, len(share.examples)))
            remaining -= len(drawn)
            lengths = [round(len(example.words.strings) * chance.uniform(0.93, 1.07)) for example in drawn]
            epoch = [[drawn[index] for index in batch] for batch in by_size(lengths, padded=_BATCH_WORDS)]
            batches += chance.sample(epoch, len(epoch))
        timed += [((index + 0.5) / len(batches), batch, share.language_weight) for index, batch in enumerate(batches)]
    return [(batch, weight) for _, batch, weight in sorted(timed, key=lambda entry: entry[0])]


def run_stage(
    loss: ReaderLoss,
    shares: Sequence[Share],
    *,
    rate: float,
    seed: int,
    state_file: Path,
    check: Callable[[ReaderNetwork], str],
    save_every: int = 300,
) -> None:
    """Trains `loss.network` in place. `check` describes the averaged weights for the progress bar."""
    schedule = _schedule(shares, seed)
    named = [(name, value) for name, value in loss.named_parameters() if value.requires_grad]
    groups = [
        {"params": [value for name, value in named if ".encoder." not in name], "peak": rate},
        {"params": [value for name, value in named if ".encoder." in name], "peak": _ENCODER_RATE},
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    # The average spans about the last twelfth of the stage.
    keep = max(0.0, 1 - 12 * _STEPS_BETWEEN_AVERAGES / len(schedule))
    average = AveragedModel(loss.network, multi_avg_fn=get_ema_multi_avg_fn(keep)).eval()
    parts = {"loss": loss, "optimiser": optimiser, "average": average}
    done = 0
    if state_file.exists():
        state = torch.load(state_file, map_location="cpu", weights_only=True)
        done = state["done"]
        for name, part in parts.items():
            part.load_state_dict(state[name])
    loss.train()
    bar = tqdm(schedule[done:], desc=state_file.stem, initial=done, total=len(schedule), mininterval=2)
    for batch, language_weight in bar:
        torch.manual_seed(seed * 1_000_003 + done)
        for group in optimiser.param_groups:
            group["lr"] = group["peak"] * min((done + 1) / _WARM_UP_STEPS, 1, 0.05 + 1.5 * (1 - done / len(schedule)))
        loss(batch, language_weight).backward()
        torch.nn.utils.clip_grad_norm_(loss.parameters(), 1.0, foreach=True)
        optimiser.step()
        optimiser.zero_grad()
        done += 1
        if done % _STEPS_BETWEEN_AVERAGES == 0 or done == len(schedule):
            average.update_parameters(loss.network)
        if done % save_every == 0 or done == len(schedule):
            state_file.parent.mkdir(parents=True, exist_ok=True)
            partial = state_file.with_suffix(".partial")
            torch.save({"done": done, **{name: part.state_dict() for name, part in parts.items()}}, partial)
            partial.replace(state_file)
            bar.set_postfix_str(check(average.module))
    loss.network.load_state_dict(average.module.state_dict())
