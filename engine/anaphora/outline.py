"""Which compound a heading stands for."""

from bisect import bisect_right

from engine.annotation.annotate import Annotation
from engine.annotation.headings import Heading
from engine.document import Chemical
from engine.spans import Span, SpanIndex


def _name_in(heading: Heading) -> Chemical | None:
    name = heading.title.chemical if heading.title else None
    return name if name and name.kind in ("compound", "unknown") else None


class Outline:
    def __init__(self, annotation: Annotation) -> None:
        entries = annotation.entries
        self.entries = SpanIndex(entries)
        self.headings = [heading for entry in entries for heading in entry.headings if heading.key or _name_in(heading)]
        self.titles = SpanIndex(filter(None, map(_name_in, self.headings)))
        self._starts = [heading.start for heading in self.headings]
        obtained = (found.chemical for entry in entries for found in entry.substances if found.cue == "obtained")
        self._results = SpanIndex(name for name in obtained if name.kind == "compound" and name.role is None)
        self._length = len(annotation.wording.text)
        # For each heading, the last one at or before it that is not a step.
        self._parents: list[int | None] = []
        for index, heading in enumerate(self.headings):
            self._parents.append(index if not heading.is_step else self._parents[-1] if index else None)

    def entry_start(self, place: Span) -> int:
        entry = self.entries.at(place.start)
        return entry.start if entry else 0

    def last_product(self, place: Span) -> Chemical | None:
        """What the entry before this one makes, where that is one compound and this one has made none yet."""
        start = self.entry_start(place)
        if not (entry := self.entries.last_until(start)) or self._results.within(start, place.start):
            return None
        made = self._results.within(*entry.span)[-1:] or self.titles.within(*entry.span)[-1:]
        return made[0] if made and not any(found.is_coproduct for found in entry.substances) else None

    def heading_start(self, place: Span) -> int:
        index = bisect_right(self._starts, place.start) - 1
        return self._starts[index] if index >= 0 else 0

    def parent_at(self, place: Span) -> Heading | None:
        """The example that a place belongs to."""
        index = bisect_right(self._starts, place.start) - 1
        parent = self._parents[index] if index >= 0 else None
        return None if parent is None else self.headings[parent]

    def title_at(self, place: Span, *, of_step: bool = False) -> Chemical | None:
        """What "the title compound" means at a place. A heading of an earlier entry does not count."""
        index = bisect_right(self._starts, place.start) - 1
        if index < 0 or self._starts[index] < self.entry_start(place):
            return None
        return _name_in(self.headings[index]) if of_step else self._title(index)

    def product_of(self, index: int) -> Chemical | None:
        """The compound in a heading, or else the only one that the text below it says was obtained."""
        if title := self._title(index):
            return title
        end = self._starts[index + 1] if index + 1 < len(self._starts) else self._length
        made = self._results.within(self._starts[index], end)
        return made[-1] if len({name.smiles for name in made}) == 1 else None

    def _title(self, index: int) -> Chemical | None:
        heading, parent = self.headings[index], self._parents[index]
        if _name_in(heading) or not heading.is_step or parent is None:
            return _name_in(heading)
        is_last_step = index + 1 == len(self.headings) or not self.headings[index + 1].is_step
        # A lone first step is rarely the last: the rest has been cut off.
        is_first_step = parent == index - 1
        return _name_in(self.headings[parent]) if is_last_step and not is_first_step else None
