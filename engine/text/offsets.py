"""Rewriting text while keeping the way back to where each character came from."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass

from engine.spans import Span

Edit = tuple[int, int, str]  # start, end, replacement


@dataclass(frozen=True)
class _Alignment:
    """The stretches that one rewrite changed, in order, on both sides. Between them the texts run in step."""

    source: list[Span]
    target: list[Span]

    def reversed(self) -> "_Alignment":
        return _Alignment(self.target, self.source)

    def carry(self, span: Span) -> Span:
        """Leaves out what only the target has at either edge, and takes in all of a stretch that is cut."""
        start = self._start(span.start)
        return Span(start, max(start, self._end(span.end)) if span.end > span.start else start)

    def _start(self, offset: int) -> int:
        index = bisect_right(self.source, offset, key=lambda span: span.start) - 1
        if index < 0:
            return offset
        source, target = self.source[index], self.target[index]
        return target.start if offset < source.end else target.end + offset - source.end

    def _end(self, offset: int) -> int:
        index = bisect_left(self.source, offset, key=lambda span: span.start) - 1
        if index < 0:
            return offset
        return self.target[index].end + max(0, offset - self.source[index].end)


@dataclass(frozen=True)
class CleanText:
    """A text and the rewrites that led to it from the user's own."""

    text: str
    _rewrites: tuple[_Alignment, ...] = ()

    @property
    def unchanged(self) -> bool:
        """Whether offsets are the same in both texts. Characters may still have been swapped one for one."""
        return not self._rewrites

    def to_original(self, span: Span) -> Span:
        for rewrite in reversed(self._rewrites):
            span = rewrite.reversed().carry(span)
        return span

    def from_original(self, span: Span) -> Span:
        """Empty where cleaning removed all of the span."""
        for rewrite in self._rewrites:
            span = rewrite.carry(span)
        return span

    def edited(self, edits: Iterable[Edit]) -> "CleanText":
        """Applies edits, which are in order and do not overlap."""
        pieces: list[str] = []
        moved = _Alignment([], [])
        done = shift = 0
        for start, end, replacement in edits:
            pieces += self.text[done:start], replacement
            done = end
            if len(replacement) != end - start:
                moved.source.append(Span(start, end))
                moved.target.append(Span(start + shift, start + shift + len(replacement)))
                shift += len(replacement) - (end - start)
        text = "".join(pieces) + self.text[done:]
        return CleanText(text, (*self._rewrites, moved) if moved.source else self._rewrites)
