"""Keeps a long run's memory flat."""

import ctypes
import gc
import platform
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

_BATCHES_BETWEEN_TRIMS = 2
_batches = count(1)


@contextmanager
def collector_paused() -> Iterator[None]:
    """A batch's many small records set off full collections, which walk all of PyTorch: a tenth of the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def after_a_batch() -> None:
    """glibc keeps the pages of freed tensors that lie between cached records, which come to hundreds of MB."""
    if next(_batches) % _BATCHES_BETWEEN_TRIMS == 0 and platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
