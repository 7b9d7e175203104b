"""One head of some attention, or their mean. It stands apart so that drawing it needs no torch."""

import numpy as np


def of_head(weights: np.ndarray, head: int | None) -> np.ndarray:
    return weights.mean(0) if head is None else weights[head]
