"""A text's tokens, with the spans that the annotation has marked on them, and ways to ask what stands where.

`after` and `before` take a row of steps, such as "<be> <adverb>* <made>". A step is a word, a `<kind>` of span, or `_`
for any word, with `|` between choices; it may end in `?` or `*`. `<brackets>` is a pair with its contents, and `$` is
the edge of a sentence.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

from engine.annotation.lexicon import TOKEN, lexicons
from engine.spans import Span, SpanIndex

NAME = "¤"  # the one token that stands for a chemical's name, once names are known
ALIAS = "§"  # the same for a second name beside it: "phenol (3a)"

# The kinds that come from the other modules of the annotation, not from the lexicon.
_FOUND_KINDS = {"amount", "temperature", "time", "setting", "marker", "cited", "data_opening", "data", "formula", "ion"}
_LONGEST_BRACKETS = 400
_MOST_REPEATS = 12  # so that no question takes longer in a long text


class _Step(NamedTuple):
    words: frozenset[str]
    kinds: tuple[str, ...]  # but for those that a token shows by itself
    is_optional: bool
    repeats: int


@cache
def _steps(pattern: str, backwards: bool) -> list[_Step]:
    steps = []
    for written in pattern.split(" "):
        choices = (written[:-1] if written[-1] in "?*" else written).split("|")
        kinds = {choice[1:-1] for choice in choices if choice[0] == "<" and len(choice) > 1} - {"number", "brackets"}
        assert kinds - _FOUND_KINDS <= lexicons().words.kinds, pattern
        repeats = _MOST_REPEATS if written[-1] == "*" else 1
        steps.append(_Step(frozenset(choices), tuple(kinds), written[-1] in "?*", repeats))
    return steps[::-1] if backwards else steps


class Wording:
    def __init__(self, text: str) -> None:
        self.text = text
        matches = list(TOKEN.finditer(text))
        self.tokens = [match[0] for match in matches]
        self.words = [token.lower() for token in self.tokens]
        self.starts, self.ends = [match.start() for match in matches], [match.end() for match in matches]
        self.sentences: SpanIndex[Span] = SpanIndex()
        self._phrases = lexicons().words.find_all(self.tokens, self.words, self.starts, self.ends)
        self._marks: dict[str, SpanIndex[Any]] = {}
        self._pair_brackets()

    def _pair_brackets(self) -> None:
        """Typists mix the shapes of brackets."""
        self._partners: dict[tuple[int, bool], int] = {}  # from a pair's start, or backwards from its end, to the other
        unclosed: list[int] = []
        outermost: list[Span] = []
        for word, start in zip(self.words, self.starts, strict=True):
            if word not in "([\n)]":
                continue
            if word in "([":
                unclosed.append(start)
            elif word == "\n":
                unclosed = []
            elif unclosed and start - (opening := unclosed.pop()) < _LONGEST_BRACKETS:
                self._partners[opening, False], self._partners[start + 1, True] = start + 1, opening
                while outermost and outermost[-1].start > opening:
                    outermost.pop()
                outermost.append(Span(opening, start + 1))
        self.mark("brackets", outermost)

    def mark(self, kind: str, spans: Iterable[Any]) -> None:
        self._marks[kind] = SpanIndex(spans)

    def unmark(self, kinds: Iterable[str], spans: Iterable[Span]) -> None:
        """Drops what overlaps any of the spans."""
        if dropped := list(spans):
            for kind in {*self._marks, *self._phrases}.intersection(kinds):
                marked = self[kind]
                if gone := {item.start for span in dropped for item in marked.overlapping(span)}:
                    self.mark(kind, [item for item in marked if item.start not in gone])

    def collapse(self, names: Iterable[tuple[Span, str]]) -> None:
        """Makes one token of each name, so that wording can be read without tripping over nomenclature."""
        rows, kept, done = list(zip(self.tokens, self.words, self.starts, self.ends, strict=True)), [], 0
        for span, word in names:
            kept += [*rows[done : bisect_right(self.ends, span.start)], (word, word, *span)]
            done = bisect_left(self.starts, span.end)
        if kept:
            self.tokens, self.words, self.starts, self.ends = map(list, zip(*kept, *rows[done:], strict=True))
        self._pair_brackets()

    def __getitem__(self, kind: str) -> SpanIndex[Any]:
        if kind not in self._marks:  # a text is asked about few of its kinds
            self._marks[kind] = SpanIndex(map(Span._make, self._phrases.get(kind, ())))
        return self._marks[kind]

    def has(self, kind: str, start: int, end: int) -> bool:
        found = self[kind].first_from(start)
        return found is not None and found.start < end

    def sentence_at(self, position: int) -> Span:
        """The last one that starts at or before the position."""
        return self.sentences.at(position) or self.sentences.last_until(position) or Span(position, position)

    def word_after(self, position: int) -> str:
        index = bisect_left(self.starts, position)
        return self.words[index] if index < len(self.words) else "\n"

    def word_before(self, position: int) -> str:
        index = bisect_right(self.ends, position)
        return self.words[index - 1] if index else "\n"

    def token_before(self, position: int) -> str:
        """As it is written."""
        index = bisect_right(self.ends, position)
        return self.tokens[index - 1] if index else "\n"

    def next_start(self, position: int) -> int:
        index = bisect_left(self.starts, position)
        return self.starts[index] if index < len(self.starts) else len(self.text)

    def between(self, start: int, end: int) -> list[str]:
        return self.words[bisect_left(self.starts, start) : bisect_right(self.ends, end)]

    def tokens_in(self, span: Span) -> list[Span]:
        indices = range(bisect_left(self.starts, span.start), bisect_right(self.ends, span.end))
        return [Span(self.starts[index], self.ends[index]) for index in indices]

    def outside_brackets(self, start: int, end: int) -> list[Span]:
        """The places of the tokens in a range, but for the pairs of brackets that lie wholly in it."""
        places = []
        for index in range(bisect_left(self.starts, start), bisect_right(self.ends, end)):
            if self.starts[index] >= start:
                start = self._partners.get((self.starts[index], False), end + 1)
                if start > end:
                    start = self.ends[index]
                    places.append(Span(self.starts[index], start))
        return places

    def after(self, position: int, pattern: str) -> Span | None:
        """From a position to the end of the longest wording after it that fits the pattern."""
        reached = self._reach(position, pattern, backwards=False)
        return Span(position, max(reached)) if reached else None

    def before(self, position: int, pattern: str) -> Span | None:
        reached = self._reach(position, pattern, backwards=True)
        return Span(min(reached), position) if reached else None

    def fills(self, start: int, end: int, pattern: str) -> bool:
        """Whether the pattern fits all the wording in a range."""
        return any(at <= end <= self.next_start(at) for at in self._reach(start, pattern, backwards=False))

    def _reach(self, position: int, pattern: str, *, backwards: bool) -> list[int]:
        reached = [position]
        for step in _steps(pattern, backwards):
            edge, reached = reached, reached if step.is_optional else []
            for _ in range(step.repeats):
                further: list[int] = []
                for at in edge:
                    self._move(at, step, backwards, further)
                if not further:
                    break
                edge = further if len(further) == 1 else list(set(further))
                reached = reached + edge
            if not reached:
                break
        return reached

    def _move(self, position: int, step: _Step, backwards: bool, found: list[int]) -> None:
        """Adds each position that one step leads to."""
        choices = step.words
        if "$" in choices:
            sentence = self.sentence_at(position - (not backwards))
            if position <= sentence.start if backwards else position >= sentence.end:
                found.append(position)
        index = bisect_right(self.ends, position) - 1 if backwards else bisect_left(self.starts, position)
        if not 0 <= index < len(self.words):
            return
        word = self.words[index]
        near, far = (self.ends[index], self.starts[index]) if backwards else (self.starts[index], self.ends[index])
        is_word = word[0].isalpha()
        if word in choices or ("_" in choices if is_word else "<number>" in choices and word[-1].isdigit()):
            found.append(far)
        if "<brackets>" in choices and (partner := self._partners.get((near, backwards))) is not None:
            found.append(partner)
        for kind in step.kinds:
            if (edge := self[kind].other_edge(near, backwards)) is not None:
                found.append(edge)
