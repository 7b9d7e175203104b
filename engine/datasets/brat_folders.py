"""Labelled snippets from brat's .txt and .ann pairs."""

import re
from collections.abc import Iterator, Mapping

from engine.datasets.chemu import GoldRelation, Snippet
from engine.document import RELATION_TYPES
from engine.errors import ChemLensError
from engine.files.decoding import decode
from engine.spans import Span

_ENTITY = re.compile(r"(T\w+)\s(\S+) (\d{1,9} \d{1,9}(?:;\d{1,9} \d{1,9})*)(?:\s|$)")
_RELATION = re.compile(r"R\w+\s(\S+) \w+:(T\w+) \w+:(T\w+)")
_TYPES = {name.replace("_", ""): name for name in RELATION_TYPES}


def read_snippets(files: Mapping[str, bytes]) -> Iterator[Snippet]:
    """One snippet for each .ann among `files`, which maps names to contents."""
    by_lower_name = {name.lower(): content for name, content in files.items()}
    for name in sorted(files):
        if name.lower().endswith(".ann"):
            stem = name[: -len(".ann")]
            if (content := by_lower_name.get(f"{stem.lower()}.txt")) is None:
                raise ChemLensError(f"{name} has no {stem}.txt beside it; give both files of each brat document.")
            text = decode(content, f"{stem}.txt")
            yield Snippet(stem, text, tuple(_relations(name, decode(files[name], name), text)))


def _relations(name: str, annotations: str, text: str) -> Iterator[GoldRelation]:
    lines = annotations.splitlines()
    entities = {match[1]: (match[2], _spans(match[3], text)) for match in map(_ENTITY.match, lines) if match}
    for number, line in enumerate(lines, 1):
        if not line.startswith("R"):
            continue
        fault = f"Line {number} of {name}"
        match = _RELATION.match(line)
        if not match or match[2] not in entities or match[3] not in entities:
            raise ChemLensError(f"{fault} does not link two of its entities; mend it in brat.")
        relation_type = _TYPES.get(re.sub("[-_]", "", match[1].lower()))
        if not relation_type:
            raise ChemLensError(f"{fault} has the unknown type {match[1]}; use one of {', '.join(RELATION_TYPES)}.")
        (first_label, anaphor), (second_label, antecedent) = entities[match[2]], entities[match[3]]
        if any(not span.start < span.end <= len(text) for span in anaphor + antecedent):
            raise ChemLensError(f"{fault} points outside its text; give the .txt file that was annotated.")
        # Where only the second end is labelled with the relation's type, that end is the anaphor.
        if second_label == match[1] and first_label != match[1] and anaphor < antecedent:
            anaphor, antecedent = antecedent, anaphor
        yield GoldRelation(relation_type, anaphor, antecedent)


def _spans(places: str, text: str) -> tuple[Span, ...]:
    """Fragments that only a line break parts are one span."""
    spans: list[Span] = []
    for span in sorted(Span(*map(int, place.split())) for place in places.split(";")):
        if spans and text[spans[-1].end : span.start].isspace():
            span = Span(spans.pop().start, span.end)
        spans.append(span)
    return tuple(spans)
