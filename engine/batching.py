"""Batches of like size for the networks."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import inf
from typing import TypeVar

import torch

from engine.devices import device

Item = TypeVar("Item")
Result = TypeVar("Result")

_GPU_BATCH = 256


def by_size(
    sizes: Sequence[int], *, count: float = inf, padded: float = inf, padding: float = inf
) -> Iterator[list[int]]:
    """Indices, from the smallest item up.

    A batch has at most `count` items, and `padded` size once they are padded, of which `padding` is filling.
    """
    batch: list[int] = []
    filled = 0
    for index in sorted(range(len(sizes)), key=sizes.__getitem__):
        filling = len(batch) * sizes[index] - filled
        if batch and (len(batch) >= count or (len(batch) + 1) * sizes[index] > padded or filling > padding):
            yield batch
            batch, filled = [], 0
        filled += sizes[index]
        batch.append(index)
    if batch:
        yield batch


def in_batches(
    run: Callable[[Sequence[Item]], Iterable[Result]],
    items: Sequence[Item],
    *,
    size_of: Callable[[Item], int],
    on_cpu: int = _GPU_BATCH,
    padded: float = inf,
    padding: float = inf,
) -> list[Result]:
    """Results in the items' order. A batch is halved when the GPU's memory runs out.

    `padding` is as much as costs a CPU the time of one more call.
    """
    count, padding = (on_cpu, padding) if device().type == "cpu" else (_GPU_BATCH, inf)
    pending = list(by_size([size_of(item) for item in items], count=count, padded=padded, padding=padding))
    results: dict[int, Result] = {}
    while pending:
        batch = pending.pop()
        try:
            results.update(zip(batch, run([items[index] for index in batch]), strict=True))
        except torch.OutOfMemoryError:
            if len(batch) == 1:
                raise
            pending += [batch[::2], batch[1::2]]
    return [results[index] for index in range(len(items))]
