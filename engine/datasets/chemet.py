"""CHEMET's files as plain text with character offsets."""

from typing import NamedTuple

import msgspec

from engine.datasets.chemu import join_tokens
from engine.errors import ChemLensError
from engine.files.decoding import decode
from engine.spans import Span


class _Annotation(msgspec.Struct):
    start: int
    end: int
    labels: list[str]


class _Row(msgspec.Struct):
    tokens: list[str]
    annotations: list[_Annotation]
    doc_id: str | int = ""


class LabelledMention(NamedTuple):
    span: Span
    types: frozenset[str]  # the last part of each path


class Sentence(NamedTuple):
    paper: str
    text: str  # the tokens, joined by spaces
    mentions: tuple[LabelledMention, ...]


def _sentence(row: _Row, number: int) -> Sentence:
    text, places = join_tokens(row.tokens, as_typed=False)
    mentions = []
    for annotation in row.annotations:
        if not 0 <= annotation.start < annotation.end <= len(places):
            raise ValueError(f"a mention lies outside sentence {number}")
        span = Span(places[annotation.start].start, places[annotation.end - 1].end)
        mentions.append(LabelledMention(span, frozenset(label.rpartition("/")[2] for label in annotation.labels)))
    return Sentence(str(row.doc_id), text, tuple(mentions))


def load_sentences(name: str, data: bytes) -> list[Sentence]:
    """From a JSON array of sentences, or JSON Lines."""
    content = decode(data, name).strip()
    try:
        if content.startswith("["):
            rows = msgspec.json.decode(content, type=list[_Row])
        else:
            rows = msgspec.json.Decoder(_Row).decode_lines(content)
        return [_sentence(row, number) for number, row in enumerate(rows, start=1)]
    except (ValueError, RecursionError) as error:
        raise ChemLensError(
            f"{name} is not in CHEMET's format ({error}); give sentences that each have `tokens`, "
            "and `annotations` with `start`, `end` and `labels`."
        ) from error
