"""Runs a function over items, here and in helpers. The results are the same, and in the same order, either way."""

import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from engine.parallel.crew import CREW

Item = TypeVar("Item")

_AHEAD = 3  # items that are taken up for each worker, before the first of them is given back
_SECONDS_TO_TAKE_UP = 0.02


@dataclass
class _Piece(Generic[Item]):
    item: Item
    offered: Future[bytes] | None = None
    result: list[Any] | None = None  # once it has been done here

    def take_back(self) -> bool:
        return self.result is None and (self.offered is None or self.offered.cancel())


def shared(
    run: Callable[..., Any],
    items: Iterable[Item],
    *,
    hire: Callable[[int], None] = lambda seen: None,
    context: object = None,
) -> Iterator[Any]:
    """Gives `run(item)`, or `run(context, item)`, for each item.

    `hire` is told how many items have been seen, and may start helpers. This process never waits for one to start,
    and does again whatever one fails to do, so that errors are raised here.
    """
    arguments = () if context is None else (context,)
    faults: list[Exception] = []
    remaining, window, seen = _until_a_fault(items, faults), deque[_Piece[Item]](), 0
    pickled: bytes | None = None
    try:
        while True:
            while len(window) < _AHEAD * (len(CREW.helpers) + 1) and (item := next(remaining, None)) is not None:
                window.append(piece := _Piece(item))
                hire(seen := seen + 1)
                if CREW.helpers and seen > 1:
                    pickled = pickled or (pickle.dumps(context) if arguments else None)
                    piece.offered = CREW.offer(run, item, pickled)
            if not window:
                break
            first = window[0]
            is_ready = first.result is not None or (first.offered and first.offered.done())
            if not is_ready and (own := next(filter(_Piece.take_back, window), None)):
                own.result = [run(*arguments, own.item)]
                continue
            window.popleft()
            if first.result is None and first.offered and not first.offered.exception():
                yield pickle.loads(first.offered.result())
            else:
                yield first.result[0] if first.result else run(*arguments, first.item)
    finally:
        for piece in window:
            piece.take_back()
    if faults:
        raise faults[0]


def begun(run: Callable[[Item], Any], item: Item) -> Callable[[], Any]:
    """Starts `run(item)` in a helper, if one is free. Calling what this gives has the result in any case."""
    offered = CREW.offer(run, item, None) if CREW.helpers else None

    def result() -> Any:
        return run(item) if not offered or offered.cancel() or offered.exception() else pickle.loads(offered.result())

    return result


def aside(run: Callable[[Item], Any], item: Item, then: Callable[[Any], None]) -> None:
    """Calls `then(run(item))`: later, from another thread, if a helper is idle, and else before it returns."""

    def pass_on(offered: Future[bytes]) -> None:
        if not offered.cancelled() and not offered.exception():
            then(pickle.loads(offered.result()))

    if CREW.helpers:
        offered = CREW.offer(run, item, None)
        offered.add_done_callback(pass_on)
        wait([offered], _SECONDS_TO_TAKE_UP)
        if not offered.cancel():
            return
    then(run(item))


def _until_a_fault(items: Iterable[Item], faults: list[Exception]) -> Iterator[Item]:
    """Reading ahead must not cost the results of the items before a bad one."""
    try:
        yield from items
    except Exception as error:
        faults.append(error)
