"""ChEMU-Ref's jsonlines as plain text with character offsets."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

from engine.datasets.splits import is_held_out
from engine.document import RelationType
from engine.spans import Span

_RELATION_KEYS: dict[str, RelationType] = {
    "Coreference": "coreference",
    "Transformed": "transformed",
    "Reaction-associated": "reaction_associated",
    "Work-up": "work_up",
    "Contained": "contained",
}
_NO_SPACE_BEFORE = re.compile(r"[.,;:)\]}/%]+")
_NO_SPACE_AFTER = re.compile(r"[(\[{/]+")


class GoldRelation(NamedTuple):
    """An end is empty where the release lost it."""

    type: RelationType
    anaphor: tuple[Span, ...]
    antecedent: tuple[Span, ...]


@dataclass(frozen=True)
class Snippet:
    id: str
    text: str
    relations: tuple[GoldRelation, ...]


def join_tokens(tokens: list[str], *, as_typed: bool) -> tuple[str, list[Span]]:
    """The text, spaced as people type or token by token, and each token's place in it."""
    text, spans, previous = "", [], "("
    for token in tokens:
        if text and not (as_typed and (_NO_SPACE_BEFORE.fullmatch(token) or _NO_SPACE_AFTER.fullmatch(previous))):
            text += " "
        spans.append(Span(len(text), len(text) + len(token)))
        text += token
        previous = token
    return text, spans


def snippet_from_row(row: dict[str, Any], *, as_typed: bool = True) -> Snippet:
    text, places = join_tokens([token for sentence in row["sentences"] for token in sentence], as_typed=as_typed)

    def spans(ranges: list[list[int]]) -> tuple[Span, ...]:
        return tuple(sorted(Span(places[first].start, places[last].end) for first, last in ranges))

    relations = (
        GoldRelation(relation_type, spans(anaphor), spans(antecedent))
        for key, relation_type in _RELATION_KEYS.items()
        for anaphor, antecedent in row[key]
    )
    return Snippet(str(row["doc_key"]), text, tuple(relations))


def is_tuning(snippet: Snippet) -> bool:
    """The ninth of the training set on which settings are chosen."""
    return is_held_out(snippet.id, 9)
