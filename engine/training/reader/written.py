"""The model-written procedures in `written_procedures.txt`, as labelled snippets."""

import re
from collections import defaultdict
from pathlib import Path

from engine.datasets.chemu import GoldRelation, Snippet
from engine.document import RELATION_TYPES
from engine.spans import Span

_TYPES = dict(zip("=>+~@", RELATION_TYPES, strict=True))
_MARK = re.compile(r"\{([^|{}]+)\||\}|[^{}]+")


def written_snippets() -> list[Snippet]:
    _, *marked = Path(__file__).with_name("written_procedures.txt").read_text(encoding="utf-8").strip().split("\n\n")
    return [from_markup(f"written-{number}", text) for number, text in enumerate(marked)]


def from_markup(name: str, marked: str) -> Snippet:
    text, unclosed, links = "", [], []
    mentions: dict[str, list[Span]] = defaultdict(list)
    for mark in _MARK.finditer(marked):
        if mark[1]:
            mention, *groups = mark[1].split()
            unclosed.append((mention, len(text)))
            links += [(_TYPES[group[0]], mention, other) for group in groups for other in group[1:].split(",")]
        elif mark[0] == "}":
            mention, start = unclosed.pop()
            mentions[mention].append(Span(len(text) - len(text[start:].lstrip(", ")), len(text)))
        else:
            text += mark[0]
    ends = {mention: tuple(spans) for mention, spans in mentions.items()}
    relations = (GoldRelation(kind, ends[one], ends[other]) for kind, one, other in links)
    return Snippet(name, text, tuple(relations))
