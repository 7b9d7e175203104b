"""The reader's training examples. Held-out rows and ChEMU-Ref's dev set are never read.

The installed reader, the linker and the annotation supply each text's names and phases.
"""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
from more_itertools import chunked
from tqdm import tqdm

from engine.anaphora.resolvers import NEURAL, reader_checkpoint
from engine.annotation.annotate import annotate
from engine.annotation.entries import find_entries
from engine.annotation.layout import read_layout
from engine.annotation.wording import Wording
from engine.datasets.chemu import Snippet, is_tuning, snippet_from_row
from engine.datasets.splits import read_rows
from engine.document import Chemical
from engine.reader.inference import Findings
from engine.reader.loading import shared_reader
from engine.reader.name_features import names_among
from engine.reader.tags import PHASES, ROLES, UNKNOWN
from engine.reader.words import Words
from engine.spans import Span
from engine.text.cleaning import clean
from engine.training.reader import passages
from engine.training.reader.augmentation import carried, recombined
from engine.training.reader.chemical_labels import ChemicalLabeller
from engine.training.reader.examples import Example, anaphora_labels
from engine.training.reader.passages import Passage
from engine.training.reader.restyling import Restyler
from engine.training.reader.written import written_snippets

_COPIES, _RESTYLED_COPIES, _WRITTEN_COPIES = 12, 8, 16
_JOINED = 800  # of each source
_LONGEST_DATA = 400


@dataclass(frozen=True)
class Texts:
    """Those without relations."""

    modern: list[Example]
    older: list[Example]
    journals: list[Example]
    joined: list[Example]
    prose: list[Example]


@dataclass(frozen=True)
class Relations:
    """Snippets with relations, and the copies made from them."""

    snippets: list[Snippet]
    annotated: list[Example]
    recombined: list[Example]
    restyled: list[Example]


@dataclass(frozen=True)
class Corpus:
    texts: Texts
    chemu: Relations
    tuning: Relations
    written: Relations


def whole(text: str) -> Words:
    return Words(text, Span(0, len(text)))


def _first_readings(texts: Sequence[str], title: str) -> Iterator[tuple[Wording, Findings]]:
    reader = shared_reader(reader_checkpoint(NEURAL))
    for chunk in chunked(tqdm(texts, desc=f"labelling {title}", mininterval=2), 200):
        wordings = list(map(read_layout, chunk))
        yield from zip(wordings, reader.read([(one, Span(0, len(one.text))) for one in wordings]), strict=True)


def _listed_patents(data: Path, seed: int) -> tuple[list[Passage], list[Passage], ChemicalLabeller]:
    chance = random.Random(seed)
    modern, older = passages.modern_patents(data, chance), passages.older_patents(data, chance)
    return modern, older, ChemicalLabeller((whole(one.text), one.listed) for one in modern + older[::3])


def read_corpus(data: Path, seed: int) -> Corpus:
    modern, older, labeller = _listed_patents(data, seed)
    journals = passages.journal_passages(data, random.Random(seed))
    chance = random.Random(seed)
    sources = {
        "modern": modern,
        "older": older,
        "journals": journals,
        "joined": [one for source in (modern, journals) for one in passages.joined(source, _JOINED, chance)],
        "prose": passages.prose(data),
    }
    texts = Texts(**{title: _labelled(source, labeller, title) for title, source in sources.items()})
    return Corpus(texts, *read_relations(data, journals, labeller, seed))


def _labelled(source: list[Passage], labeller: ChemicalLabeller, title: str) -> list[Example]:
    source = [passage for passage in source if passage.text.strip() and len(passage.text) <= passages.LONGEST_TEXT]
    examples = []
    for passage, (wording, found) in zip(source, _first_readings([one.text for one in source], title), strict=True):
        listed = [*passage.listed, *(name.text for name in found.names if name.smiles)]
        words = whole(passage.text)
        chemical_tags = labeller(wording, words, listed)
        structure = () if title == "prose" else _structure(passage, wording, words, found)
        examples.append(Example(words, names_among(words, found.names), chemical_tags, None, structure))
    return examples


def _structure(passage: Passage, wording: Wording, words: Words, found: Findings) -> tuple[np.ndarray, ...]:
    roles, phases = np.full((2, len(words.strings)), UNKNOWN)
    for place, role in passage.roles:
        roles[slice(*words.covering(place))] = ROLES.index(role)
    starts = np.zeros_like(roles)
    # A paragraph may hold several entries, so where only the patterns see one begin, nothing is taught.
    for label, positions in ((UNKNOWN, [entry.start for entry in find_entries(wording)]), (1, passage.starts)):
        starts[[words.covering(Span(start, start + 1)).start for start in positions]] = label
    entries = [Span(*bounds) for bounds in pairwise([0, *passage.starts, len(passage.text)])]
    read = found.structure.phases if found.structure else ()
    for entry in annotate(wording, entries, found.names, found.edges, phases=read).entries:
        for section in () if entry.is_prose else entry.sections:
            phases[slice(*words.covering(section.span))] = PHASES.index(section.kind)
    return roles, phases, starts


def read_relations(data: Path, journals: list[Passage], labeller: ChemicalLabeller, seed: int) -> list[Relations]:
    """ChEMU-Ref's training set, its tuning slice, and the written procedures."""
    chance = random.Random(seed)
    names: list[Chemical] = []
    blocks: list[str] = []
    for wording, found in _first_readings([passage.text for passage in journals], "today's names"):
        names += found.names
        blocks += [block.of(wording.text) for block in wording["data"] if block.end - block.start < _LONGEST_DATA]
    restyler = Restyler(names, [block for block in blocks if block.startswith(("1H", "Mp", "IR", "HRMS"))], chance)

    def relations(snippets: list[Snippet], copies: int, restyled_copies: int) -> Relations:
        snippets = [carried(snippet, clean(snippet.text)) for snippet in snippets]
        readings = list(_first_readings([snippet.text for snippet in snippets], "snippets"))
        pairs = list(zip(snippets, readings, strict=True))
        restyled = [restyler(snippet, found.names) for snippet, (_, found) in pairs * restyled_copies]
        annotated = [_annotated(snippet, *reading, labeller) for snippet, reading in pairs]
        return Relations(snippets, annotated, _copies(recombined(snippets, copies, chance)), _copies(restyled))

    chemu = [snippet_from_row(row) for row in read_rows(data / "chemu-ref" / "train.jsonl")]
    return [
        relations([snippet for snippet in chemu if not is_tuning(snippet)], _COPIES, _RESTYLED_COPIES),
        relations(list(filter(is_tuning, chemu)), _COPIES, _RESTYLED_COPIES),
        relations(written_snippets(), _WRITTEN_COPIES, _WRITTEN_COPIES),
    ]


def _annotated(snippet: Snippet, wording: Wording, found: Findings, labeller: ChemicalLabeller | None) -> Example:
    words = whole(snippet.text)
    labels = anaphora_labels(words, snippet.relations)
    fences = {bound for segment in labels.segments for bound in segment}
    listed = [name.text for name in found.names if name.smiles]
    chemical_tags = labeller(wording, words, listed, fences) if labeller else np.full(len(words.strings), UNKNOWN)
    return Example(words, names_among(words, found.names), chemical_tags, labels)


def _copies(snippets: list[Snippet]) -> list[Example]:
    readings = _first_readings([snippet.text for snippet in snippets], "copies")
    return [_annotated(snippet, *reading, None) for snippet, reading in zip(snippets, readings, strict=True)]
