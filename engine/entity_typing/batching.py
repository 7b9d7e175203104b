"""Batches sized for the device."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import torch

from engine.devices import device

Item = TypeVar("Item")
Result = TypeVar("Result")
_GPU_BATCH = 256


def precision() -> torch.dtype:
    return torch.float16 if device().type == "cuda" else torch.float32


def in_batches(
    run: Callable[[Sequence[Item]], Sequence[Result]],
    items: Sequence[Item],
    *,
    size_of: Callable[[Item], int],
    on_cpu: int,
) -> list[Result]:
    """Results in the items' order, from batches of like size that halve when the GPU's memory runs out."""
    order = sorted(range(len(items)), key=lambda index: size_of(items[index]))
    results: dict[int, Result] = {}
    count = on_cpu if device().type == "cpu" else _GPU_BATCH
    while len(results) < len(order):
        batch = order[len(results) : len(results) + count]
        try:
            results.update(zip(batch, run([items[index] for index in batch]), strict=True))
        except torch.OutOfMemoryError:
            if len(batch) == 1:
                raise
            count = len(batch) // 2
    return [results[index] for index in range(len(items))]
