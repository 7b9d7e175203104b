"""Headings, and the compounds that they name."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from engine.anaphora import wording
from engine.document import Chemical
from engine.spans import Span

_TITLE = (
    r"(?i:(?:(?:general|alternative|typical) )?(?:procedure for (?:the )?)?(?:synthes[ie]s|preparation) of (?:the )?)"
)
_MARKER = re.compile(
    rf"(?<![\w-])(?=[A-Z])(?P<word>{wording.HEADING_WORD}|{wording.COMPOUND_WORD}){wording.NUMBER_SIGN}[-(]?"
    rf"(?P<label>\d{{1,4}}[A-Za-z]?(?=-[A-Z][a-z])|{wording.ANY_LABEL}|[a-z]\b|[ivx]+\b)\)?"
)
_LETTERED_STEP = re.compile(r"^\(?(?P<label>[a-h])\)(?= )", re.MULTILINE)
_OPENS_SENTENCE = re.compile(rf"(?:\A|\n|[.\]] )(?:#+ )?[\[(<]?{_TITLE}?$")
_GOES_ON = re.compile(r",| (?:was|were|is|are|and|in|to|with|from|has|can|[a-z]+ed)\b")
_TO_NAME = re.compile(rf"[\s.:)\]>-]*(?:\(?\w{{1,3}}\) )?{_TITLE}?(?:{wording.COMPOUND_WORD} \S{{1,8}} ?[:,(]? ?)?")
_BEFORE_BARE_NAME = re.compile(
    rf"(?:(?:\A|\n)(?:#+ )?(?:[(\[]?\w{{1,4}}(?:[.-]\w{{1,3}})*[.):\]]? )?{_TITLE}?|\. (?:\(?\w\) )?{_TITLE})$"
)
_AFTER_NAME = re.compile(
    rf"(?:,? (?:\w+ )?salt)?(?: ?[(\[][^()\n]{{1,40}}[)\]]|,? {wording.LABEL})* ?(?:[.:;\n]|\Z| (?=[A-Z\d(]))"
)
_ANOTHER_NAME = re.compile(r"(?: ?\([^()]{1,20}\))?[,;]? (?:and|&|or) ")


@dataclass(frozen=True)
class Heading:
    place: Span
    key: str | None  # "example 3", "step b", or a compound's label
    name: Chemical | None

    @property
    def is_step(self) -> bool:
        return bool(self.key and self.key.startswith("step "))


def find_headings(text: str, names: Sequence[Chemical]) -> list[Heading]:
    """In text order. They are found by their wording, since pasted text often loses its line breaks."""
    starts = [name.start for name in names]
    titles = {name.start: name for name in names if _could_be_title(text, name)}
    title_ends = {name.end + 1 for name in titles.values()}

    def title_after(place: Span) -> Chemical | None:
        following = bisect_left(starts, place.end)
        name = titles.get(starts[following]) if following < len(starts) else None
        return (
            name if name and name.start - place.end < 80 and _TO_NAME.fullmatch(text, place.end, name.start) else None
        )

    headings: list[Heading] = []
    for marker in _MARKER.finditer(text):
        place = Span(*marker.span())
        follows_heading = place.start in title_ends or (headings and 0 < place.start - headings[-1].place.end <= 3)
        if not (follows_heading or wording.precedes(_OPENS_SENTENCE, text, place)):
            continue
        if _GOES_ON.match(text, place.end) or wording.AMOUNT_FOLLOWS.match(text, place.end):
            continue
        if re.fullmatch(wording.COMPOUND_WORD, marker["word"]):
            key = wording.label_key(marker["label"])
        else:
            key = wording.heading_key(marker["word"], marker["label"])
        headings.append(Heading(place, key, title_after(place)))
    for letter in _LETTERED_STEP.finditer(text):
        place = Span(*letter.span())
        headings.append(Heading(place, wording.heading_key("step", letter["label"]), title_after(place)))
    taken = {heading.name.start for heading in headings if heading.name}
    for name in titles.values():
        if name.start not in taken and wording.precedes(_BEFORE_BARE_NAME, text, name.span):
            headings.append(Heading(name.span, None, name))
    return sorted(headings, key=lambda heading: heading.place)


def _could_be_title(text: str, name: Chemical) -> bool:
    if name.kind not in ("compound", "unknown") or _ANOTHER_NAME.match(text, name.end):
        return False
    return not wording.AMOUNT_FOLLOWS.match(text, name.end) and bool(_AFTER_NAME.match(text, name.end))


class Outline:
    """Answers which compound a heading stands for."""

    def __init__(self, text: str, names: Sequence[Chemical], procedures: Sequence[Span]) -> None:
        self.headings = find_headings(text, names)
        self.titles = {heading.name.span for heading in self.headings if heading.name}
        self._starts = [heading.place.start for heading in self.headings]
        self._procedure_starts = [procedure.start for procedure in procedures]
        self._results = [name for name in names if name.kind == "compound" and wording.is_result(text, name.span)]
        self._result_starts = [name.start for name in self._results]
        self._length = len(text)
        # For each heading, the last one at or before it that is not a step.
        self._parents: list[int | None] = []
        for index, heading in enumerate(self.headings):
            self._parents.append(index if not heading.is_step else self._parents[-1] if index else None)

    def procedure_start(self, place: Span) -> int:
        return self._procedure_starts[max(0, bisect_right(self._procedure_starts, place.start) - 1)]

    def heading_start(self, place: Span) -> int:
        index = bisect_right(self._starts, place.start) - 1
        return self._starts[index] if index >= 0 else 0

    def parent_at(self, place: Span) -> Heading | None:
        """The example that a place belongs to."""
        index = bisect_right(self._starts, place.start) - 1
        parent = self._parents[index] if index >= 0 else None
        return None if parent is None else self.headings[parent]

    def title_at(self, place: Span, *, of_step: bool = False) -> Chemical | None:
        """What "the title compound" means at a place. A heading of an earlier procedure does not count."""
        index = bisect_right(self._starts, place.start) - 1
        if index < 0 or self._starts[index] < self.procedure_start(place):
            return None
        return self.headings[index].name if of_step else self._title(index)

    def product_of(self, index: int) -> Chemical | None:
        """The compound in a heading, or else the only one that the text below it says was obtained."""
        if title := self._title(index):
            return title
        end = self._starts[index + 1] if index + 1 < len(self._starts) else self._length
        results = self._results[
            bisect_left(self._result_starts, self._starts[index]) : bisect_left(self._result_starts, end)
        ]
        made = [name for name in results if name.role is None]
        return made[-1] if len({name.smiles for name in made}) == 1 else None

    def _title(self, index: int) -> Chemical | None:
        heading, parent = self.headings[index], self._parents[index]
        if heading.name or not heading.is_step or parent is None:
            return heading.name
        is_last_step = index + 1 == len(self.headings) or not self.headings[index + 1].is_step
        # A lone first step is rarely the last: the rest has been cut off.
        is_first_step = parent == index - 1
        return self.headings[parent].name if is_last_step and not is_first_step else None
