"""The device that models run on, and the turns that threads take with it."""

import logging
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import NamedTuple

import torch
from torch import nn

from engine.caching import loaded_once
from engine.errors import ChemLensError

_UNUSABLE = (RuntimeError, AssertionError, TypeError, ImportError)  # NotImplementedError is a RuntimeError
_turn = threading.RLock()

# oneDNN and PyTorch's wrapper of it each keep the code for 1,024 shapes, which comes to 600 MB. Few shapes recur.
for _setting in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):
    os.environ.setdefault(_setting, "32")


class Choice(NamedTuple):
    device: torch.device
    note: str | None = None  # why a GPU that is there goes unused


@torch.inference_mode()
def _probed(name: str) -> torch.device:
    """Runs the kinds of layer that the models have. A GPU can hold a tensor and still lack a kernel for one."""
    ids = torch.tensor([[0, 1, 1]], device=name)
    options = {"device": ids.device, "dtype": _precision_on(ids.device)}
    with torch.random.fork_rng(devices=[]):
        bag, lstm = nn.EmbeddingBag(2, 8, mode="sum").to(**options), nn.LSTM(8, 8, batch_first=True).to(**options)
    states = nn.functional.layer_norm(lstm(bag(ids.T)[None])[0], [8])
    states = nn.functional.scaled_dot_product_attention(states, states, states)[0]
    states = states.index_add(0, ids[0], states).index_put((ids.unique(),), states[:2]).cumsum(0)
    if not states.float().log_softmax(-1).isfinite().all().item():
        raise RuntimeError("its results are not numbers")
    return ids.device


@loaded_once(1)
def choice() -> Choice:
    """`CHEMLENS_DEVICE` if set, else CUDA, else Apple's GPU, else the CPU."""
    asked = os.environ.get("CHEMLENS_DEVICE")
    name = asked or ("cuda" if torch.cuda.is_available() else "mps" if torch.mps.is_available() else "cpu")
    if name == "cpu":
        return Choice(torch.device(name))
    try:
        return Choice(_probed(name))
    except _UNUSABLE as error:
        if asked:
            raise ChemLensError(
                f"CHEMLENS_DEVICE is '{asked}', which PyTorch cannot use here; set it to cpu, cuda or mps, or unset it."
            ) from error
    note = f"The GPU ({name}) cannot run the models with PyTorch {torch.__version__}, so the CPU is used."
    logging.getLogger(__name__).warning(note)
    return Choice(torch.device("cpu"), note)


def device() -> torch.device:
    return choice().device


def _precision_on(where: torch.device) -> torch.dtype:
    return torch.float16 if where.type == "cuda" else torch.float32


def precision() -> torch.dtype:
    return _precision_on(device())


def has_steady_bfloat16() -> bool:
    """Whether the device is a CPU on which bfloat16 is fast, and rounds a row the same whatever its batch.

    That is untested with Intel's matrix units, and an older PyTorch does not say what the CPU has.
    """
    features: dict[str, object] = getattr(torch.cpu, "get_capabilities", dict)()
    return device().type == "cpu" and bool(features.get("avx512_bf16")) and not features.get("amx_bf16")


@contextmanager
def taking_turns() -> Iterator[None]:
    """Two threads on Apple's GPU at once can kill the process."""
    with nullcontext() if device().type == "cpu" else _turn:
        yield


def placed(network: nn.Module, dtype: torch.dtype | None = None) -> nn.Module:
    """On the device, and ready to be used."""
    with taking_turns():
        return network.to(device(), dtype or precision()).eval()


@contextmanager
def inference() -> Iterator[None]:
    """On one core. A second gains these small networks little, and changes the last digits of their sums."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        with taking_turns(), torch.inference_mode():
            yield
    finally:
        torch.set_num_threads(threads)
