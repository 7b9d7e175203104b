"""The device that models run on."""

import os
from functools import cache

import torch

from engine.errors import ChemLensError


@cache
def device() -> torch.device:
    """`CHEMLENS_DEVICE` if set, else CUDA, else Apple's GPU, else the CPU."""
    asked = os.environ.get("CHEMLENS_DEVICE")
    if not asked:
        return torch.device("cuda" if torch.cuda.is_available() else "mps" if torch.mps.is_available() else "cpu")
    try:
        return torch.zeros(1, device=asked).device
    except (RuntimeError, AssertionError, NotImplementedError, ImportError) as error:
        raise ChemLensError(
            f"CHEMLENS_DEVICE is '{asked}', which PyTorch cannot use here; set it to cpu, cuda or mps, or unset it."
        ) from error


def precision() -> torch.dtype:
    return torch.float16 if device().type == "cuda" else torch.float32
