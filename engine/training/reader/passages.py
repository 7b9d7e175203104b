"""Unlabelled and text-mined passages for the reader, from the training side of the public data."""

import json
import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from engine.datasets.chemu import join_tokens
from engine.datasets.mined_roles import MINED_ROLES, mined_roles
from engine.datasets.splits import document_paths, procedures, read_rows, spectra_rows
from engine.document import Document, Request
from engine.evaluation.documents import formula_verdicts
from engine.files.formats import read_path
from engine.pipeline import analyze_many
from engine.spans import Span, SpanIndex
from engine.text.cleaning import clean

LONGEST_TEXT = 2_500
_MOST_OF_A_DOCUMENT = 160  # entries
_HEADINGS = ["Example {} ", "EXAMPLE {}: ", "Step {}. ", "Step {}: Synthesis of ", "Intermediate {}: ", "{}) ", ""]
_BREAK_POINT = re.compile(r"(?<=[-,)\]])(?=\S)")


@dataclass(frozen=True)
class Passage:
    text: str  # cleaned
    listed: Sequence[str] = ()  # names that are said to be in it
    roles: Sequence[tuple[Span, str]] = ()
    starts: Sequence[int] = ()  # of its entries, but for the first


def _listed(text: str, names: Sequence[str | None]) -> Passage:
    return Passage(clean(text).text, [clean(name).text for name in names if name])


def modern_patents(data: Path, chance: random.Random) -> list[Passage]:
    rows = procedures(data, "patents-names", held_out=False)
    return [_varied(_listed(row["text"], row["compounds"]), chance) for row in rows]


def older_patents(data: Path, chance: random.Random) -> list[Passage]:
    rows = procedures(data, "patents-structures", held_out=False)
    varied = ((_varied(_listed_patent(row), chance), row) for row in rows)
    return [replace(passage, roles=mined_roles(passage.text, row)) for passage, row in varied]


def _listed_patent(row: dict[str, Any]) -> Passage:
    return _listed(row["text"], [name for part in MINED_ROLES for entry in row[part] for name in entry["names"]])


def journal_passages(data: Path, chance: random.Random) -> list[Passage]:
    """Journals' paragraphs, and the entries of whole documents. Those whose formula fits their product have roles."""
    rows = [(row["text"], row["product_name"]) for row in procedures(data, "journals", held_out=False)]
    rows += [(row["text"], row["name"]) for row in spectra_rows(data, held_out=False)]
    analysed = analyze_many((Request(text) for text, _ in rows), typing="rules")
    passages = [
        replace(entry, listed=[clean(name or "").text])
        for (_, name), document in zip(rows, analysed, strict=True)
        if isinstance(document, Document)
        for entry in _entries(document)
    ]
    requests = (request for path in document_paths(data, held_out=False) for request in read_path(path))
    for document in analyze_many(requests, typing="rules"):
        entries = list(_entries(document)) if isinstance(document, Document) else []
        passages += chance.sample(entries, min(len(entries), _MOST_OF_A_DOCUMENT))
    return passages


def _entries(document: Document) -> Iterator[Passage]:
    fitting = {span for span, verdict in formula_verdicts(document) if verdict == "matches"}
    names = SpanIndex(chemical.span for chemical in document.chemicals)
    data = [found.span for found in document.spectra] + [found.span for found in document.measurements]
    roles: dict[Span, str] = {}
    for reaction in (reaction for reaction in document.reactions if reaction.span in fitting):
        roles |= {name: "work_up" for part in reaction.work_up for name in names.within(*part)}
        roles |= {name: "none" for block in filter(reaction.span.holds, data) for name in names.within(*block)}
        roles |= {row.span: "product" if row.role == "product" else "input" for row in reaction.participants}
    for entry in document.procedures:
        cleaned = clean(entry.of(document.text))
        own = [(place.shifted(-entry.start), role) for place, role in roles.items() if entry.holds(place)]
        yield Passage(cleaned.text, roles=[(cleaned.from_original(place), role) for place, role in own])


def prose(data: Path) -> list[Passage]:
    """Sentences from papers, for class words. Their own labels are too noisy, or not about chemicals."""
    sentences = [row["sent_tokens"] for row in read_rows(data / "chemner" / "sentences.jsonl")]
    sentences += [row["tokens"] for row in json.loads((data / "chemet" / "distant.json").read_bytes())]
    return [_listed(join_tokens(tokens, as_typed=True)[0].replace(" - ", "-"), []) for tokens in sentences]


def joined(passages: Sequence[Passage], count: int, chance: random.Random) -> list[Passage]:
    """Pairs that run on, so that it is known where the second begins."""
    short = [passage for passage in passages if 80 < len(passage.text) < LONGEST_TEXT // 2]
    pairs = [(chance.choice(short), chance.choice(short)) for _ in range(count)]
    return [
        Passage(
            first.text.strip() + chance.choice("\n\n ") + second.text.strip(),
            [*first.listed, *second.listed],
            starts=[len(first.text.strip()) + 1],
        )
        for first, second in pairs
    ]


def _varied(passage: Passage, chance: random.Random) -> Passage:
    """Now and then adds what these paragraphs lack: a heading, or a name broken by a space."""
    text, names = passage.text, passage.listed
    long_names = [name for name in names if len(name) > 25]
    if long_names and chance.random() < 0.2:
        heading = chance.choice(_HEADINGS).format(chance.randint(1, 40))
        ending = chance.choice([" ", " ", ". ", f" ({chance.randint(1, 30)}{chance.choice('abc')}) "])
        text = heading + long_names[-1] + ending + text
    if long_names and chance.random() < 0.15:
        name = chance.choice(long_names)
        if points := [point.start() for point in _BREAK_POINT.finditer(name)]:
            cut = chance.choice(points)
            names = [*names, f"{name[:cut]} {name[cut:]}"]
            text = text.replace(name, names[-1], 1)
    return Passage(text, names)
