"""Ranges of text."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Generic, NamedTuple, Protocol, TypeVar


class Span(NamedTuple):
    """A half-open range of code points."""

    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def holds(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end

    def shifted(self, by: int) -> "Span":
        return Span(self.start + by, self.end + by)


@dataclass(eq=False)
class Placed:
    """A record of something at a place."""

    span: Span

    @property
    def start(self) -> int:
        return self.span.start

    @property
    def end(self) -> int:
        return self.span.end


class _Ranged(Protocol):
    @property
    def start(self) -> int: ...

    @property
    def end(self) -> int: ...


Item = TypeVar("Item", bound=_Ranged)


class SpanIndex(Generic[Item]):
    """Finds things by their place. They are in text order and do not overlap."""

    __slots__ = "_ends", "_starts", "items"

    def __init__(self, items: Iterable[Item] = ()) -> None:
        self.items = list(items)
        self._starts = [item.start for item in self.items]
        self._ends = [item.end for item in self.items]

    def __iter__(self) -> Iterator[Item]:
        return iter(self.items)

    def within(self, start: int, end: int) -> list[Item]:
        """Those that start in the range."""
        return self.items[bisect_left(self._starts, start) : bisect_left(self._starts, end)]

    def at(self, position: int) -> Item | None:
        index = bisect_right(self._starts, position) - 1
        return self.items[index] if index >= 0 and position < self._ends[index] else None

    def overlapping(self, span: Span) -> list[Item]:
        return self.items[bisect_right(self._ends, span.start) : bisect_left(self._starts, span.end)]

    def first_from(self, position: int) -> Item | None:
        index = bisect_left(self._starts, position)
        return self.items[index] if index < len(self.items) else None

    def last_until(self, position: int) -> Item | None:
        """The last that ends at or before a position."""
        index = bisect_right(self._ends, position)
        return self.items[index - 1] if index else None

    def other_edge(self, edge: int, is_end: bool) -> int | None:
        """The end of what starts at a position, or the start of what ends there."""
        edges, others = (self._ends, self._starts) if is_end else (self._starts, self._ends)
        index = bisect_left(edges, edge)
        return others[index] if index < len(edges) and edges[index] == edge else None
