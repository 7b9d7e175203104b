"""Bounded caches that threads can share, where `functools.lru_cache` is not enough."""

import threading
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Generic, TypeVar

from cachetools import LRUCache
from cachetools.func import lru_cache

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")

# For what is slow to load: unlike functools', it makes a second thread wait for the first one's result.
loaded_once = lru_cache


class BatchCache(Generic[Key, Value]):
    """For work that is cheaper in bulk. Only the values that pass `keeps` are stored."""

    def __init__(self, size: int, keeps: Callable[[Value], bool] = lambda value: True) -> None:
        self.kept: LRUCache[Key, Value] = LRUCache(size)
        self._keeps, self._lock = keeps, threading.Lock()

    def get(self, keys: Sequence[Key], compute: Callable[[list[Key]], Mapping[Key, Value]]) -> dict[Key, Value]:
        """Calls `compute` at most once, with the distinct keys that are not kept."""
        with self._lock:
            known = {key: self.kept[key] for key in keys if key in self.kept}
        missing = [key for key in dict.fromkeys(keys) if key not in known]
        fresh = compute(missing) if missing else {}
        with self._lock:
            self.kept.update((key, value) for key, value in fresh.items() if self._keeps(value))
        return {**known, **fresh}
