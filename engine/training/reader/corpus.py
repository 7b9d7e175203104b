"""The reader's training text, from the public data. Held-out rows and ChEMU-Ref's dev set are never read."""

import json
import random
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from tqdm import tqdm

from engine.datasets.chemu import Snippet, is_tuning, join_tokens, snippet_from_row
from engine.datasets.splits import procedures, read_rows
from engine.reader.inference import Words
from engine.reader.tags import UNKNOWN
from engine.spans import Span
from engine.text.cleaning import clean
from engine.training.chemical_labels import ChemicalLabeller
from engine.training.reader_augmentation import carried, recombined
from engine.training.reader_examples import Example, anaphora_labels

_LONGEST_TEXT = 2_500
_COPIES = 16
_HEADINGS = ["Example {} ", "EXAMPLE {}: ", "Step {}. ", "Step {}: Synthesis of ", "Intermediate {}: ", "{}) ", ""]
_BREAK_POINT = re.compile(r"(?<=[-,)\]])(?=\S)")

Listed = tuple[str, list[str]]  # a text, and the names said to be in it


@dataclass(frozen=True)
class Corpus:
    annotated: list[Example]  # ChEMU-Ref
    recombined: list[Example]
    tuning: list[Snippet]
    modern: list[Example]
    older: list[Example]
    prose: list[Example]


def whole(text: str) -> Words:
    return Words(text, Span(0, len(text)))


def read_corpus(data: Path, seed: int, *, hold_out: bool) -> Corpus:
    """`hold_out` keeps ChEMU-Ref's tuning slice out of training."""
    chance = random.Random(seed)
    modern = [(row["text"], row["compounds"]) for row in procedures(data, "patents-names", held_out=False)]
    journals = [(row["text"], [row["product_name"]]) for row in procedures(data, "journals", held_out=False)]
    older = [
        (
            row["text"],
            [name for part in ("inputs", "workup", "products") for entry in row[part] for name in entry["names"]],
        )
        for row in procedures(data, "patents-structures", held_out=False)
    ]
    labeller = ChemicalLabeller((whole(text), names) for text, names in modern + older[::3])

    def labelled(rows: list[Listed], title: str) -> list[Example]:
        examples = []
        for text, names in tqdm(rows, desc=f"labelling {title}", mininterval=2):
            text, names = _varied(clean(text).text, [clean(name or "").text for name in names], chance)
            if text.strip() and len(text) <= _LONGEST_TEXT:
                words = whole(text)
                examples.append(Example(words, labeller(text, words, names)))
        return examples

    def annotated(snippet: Snippet, *, with_chemicals: bool) -> Example:
        words = whole(snippet.text)
        labels = anaphora_labels(words, snippet.relations)
        if not with_chemicals:
            return Example(words, np.full(len(words.strings), UNKNOWN), labels)
        fences = {bound for segment in labels.segments for bound in segment}
        return Example(words, labeller(snippet.text, words, [], fences), labels)

    snippets = [snippet_from_row(row) for row in read_rows(data / "chemu-ref" / "train.jsonl")]
    snippets = [carried(snippet, clean(snippet.text)) for snippet in snippets]
    tuning = list(filter(is_tuning, snippets)) if hold_out else []
    snippets = [snippet for snippet in snippets if snippet not in tuning]
    return Corpus(
        annotated=[annotated(snippet, with_chemicals=True) for snippet in snippets],
        recombined=[annotated(snippet, with_chemicals=False) for snippet in recombined(snippets, _COPIES, chance)],
        tuning=tuning,
        modern=labelled(modern + journals * 2, "modern procedures"),
        older=labelled(older, "older patents"),
        prose=labelled(_prose(data), "prose"),
    )


def _prose(data: Path) -> list[Listed]:
    """Sentences from papers, for class words. Their own labels are too noisy, or not about chemicals."""
    sentences = [row["sent_tokens"] for row in read_rows(data / "chemner" / "sentences.jsonl")]
    sentences += [row["tokens"] for row in json.loads((data / "chemet" / "distant.json").read_bytes())]
    return [(join_tokens(tokens, as_typed=True)[0].replace(" - ", "-"), []) for tokens in sentences]


def _varied(text: str, names: list[str], chance: random.Random) -> Listed:
    """Now and then adds what these paragraphs lack: a heading, or a name broken by a space."""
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
    return text, names
