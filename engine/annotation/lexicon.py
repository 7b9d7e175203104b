"""Finds the phrases of lexicon.toml in a row of tokens."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import compress, count
from pathlib import Path
from typing import Any, NamedTuple

import bracex

# A word, a number, or one other character. The x of "3x20" stands alone.
TOKEN = re.compile(
    r"(?<=\d)[xX](?=\d)|(?:\d{1,2} ?)?(?:½|1/2(?= h))|[^\W\d_][^\W_]*|\d+(?:[.,]\d+){0,2}|(?<![\w)])\.\d+|\S|\n"
)

Kinds = tuple[str, ...]  # a key of the lexicon, after the tables that hold it


@dataclass(slots=True)
class _Node:
    children: dict[str, "_Node"] = field(default_factory=dict)
    endings: list[tuple[Kinds, list[str] | None]] = field(default_factory=list)  # with its spelling, if case counts


class Lexicon:
    def __init__(self, tables: Mapping[str, Any]) -> None:
        self._root = _Node()
        self._suffixes: list[tuple[str, Kinds]] = []
        self._paths: set[Kinds] = set()
        self._opening = lru_cache(maxsize=20_000)(self._node_for)
        for kinds, phrase in _phrases(tables):
            self._paths.add(kinds)
            self._add(kinds, phrase)
        self.kinds = frozenset().union(*self._paths)

    def under(self, table: str) -> frozenset[str]:
        """The kinds in a table, with its own."""
        return frozenset(kind for kinds in self._paths if table in kinds for kind in kinds)

    def _add(self, kinds: Kinds, phrase: str) -> None:
        if phrase.startswith("*"):
            self._suffixes.append((phrase[1:], kinds))
            return
        is_cased = phrase.startswith("=") and phrase != "="
        node, tokens = self._root, TOKEN.findall(phrase[is_cased:])
        for token in tokens:
            node = node.children.setdefault(token.lower(), _Node())
        # Of phrases of one length, the last found wins: one whose case counts, or else the first in the file.
        node.endings.insert(len(node.endings) if is_cased else 0, (kinds, tokens if is_cased else None))

    def _node_for(self, word: str) -> _Node | None:
        """Where the phrases that open with a word go on from."""
        node = self._root.children.get(word)
        if by_suffix := [(kinds, None) for suffix, kinds in self._suffixes if word.endswith(suffix)]:
            return _Node(node.children if node else {}, [*by_suffix, *(node.endings if node else ())])
        return node

    def phrases_at(self, tokens: list[str], lowered: Sequence[str], first: int) -> list[tuple[Kinds, int]]:
        """Each phrase that starts at a token, with the index of its last token. The longest comes last."""
        found, node, last = [], self._opening(lowered[first]), first
        while node:
            for kinds, cased in node.endings:
                if not cased or cased == tokens[first : last + 1]:
                    found.append((kinds, last))
            last += 1
            node = node.children.get(lowered[last]) if last < len(lowered) else None
        return found

    def find_all(
        self, tokens: list[str], lowered: Sequence[str], starts: Sequence[int], ends: Sequence[int]
    ) -> dict[str, list[tuple[int, int]]]:
        """The places of the phrases, by kind. Of a kind's phrases that overlap, the first and longest is kept."""
        found: dict[str, list[tuple[int, int]]] = defaultdict(list)
        for first in compress(count(), map(self._opening, lowered)):
            for kinds, last in reversed(self.phrases_at(tokens, lowered, first)):
                place = starts[first], ends[last]
                for kind in kinds:
                    if not (places := found[kind]) or places[-1][1] <= place[0]:
                        places.append(place)
        return found


def _phrases(tables: Mapping[str, Any], above: Kinds = ()) -> Iterator[tuple[Kinds, str]]:
    for key, value in tables.items():
        if isinstance(value, dict):
            yield from _phrases(value, (*above, key))
        else:
            for written in filter(None, map(str.strip, value.replace("\n", ";").split(";"))):
                yield from (((*above, key), phrase.strip()) for phrase in bracex.iexpand(written))


class Lexicons(NamedTuple):
    words: Lexicon
    units: Lexicon  # looked for only after a number


@cache
def lexicons() -> Lexicons:
    tables = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    units = tables.pop("units")
    return Lexicons(Lexicon(tables), Lexicon(units))
