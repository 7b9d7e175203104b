"""Confidence intervals by resampling whole items, such as snippets or papers."""

from collections.abc import Callable, Sequence

import numpy as np

RESAMPLES = 1_000


def interval(counts: Sequence[Sequence[float]], statistic: Callable[..., float]) -> tuple[float, float]:
    """The 95% percentile interval of `statistic(*column_totals)`, with one row of `counts` an item. Seeded."""
    if len(counts) == 0:
        return 0.0, 0.0
    table = np.asarray(counts, dtype=float)
    random = np.random.default_rng(0)
    values = [statistic(*table[random.integers(len(table), size=len(table))].sum(axis=0)) for _ in range(RESAMPLES)]
    low, high = np.percentile(values, [2.5, 97.5])
    return round(float(low), 2), round(float(high), 2)


def percent(part: float, whole: float) -> float:
    return 100 * part / whole if whole else 0.0


def f1(right: float, predicted: float, gold: float) -> float:
    return percent(2 * right, predicted + gold)
