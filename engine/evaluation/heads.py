"""The reader's heads for roles, phases and entries, beside the cue patterns where those do the same job."""

import random
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from pathlib import Path

from engine.annotation.entries import find_entries
from engine.annotation.layout import read_layout
from engine.datasets.chemu import Snippet, snippet_from_row
from engine.datasets.mined_roles import mined_roles
from engine.datasets.splits import procedures, read_rows, spectra_rows
from engine.document import Document, Request
from engine.evaluation.bootstrap import f1
from engine.evaluation.shares import ProcedureScores, Share, scores_of, share
from engine.pipeline import analyze_many, structures
from engine.spans import Span, SpanIndex
from engine.text.cleaning import clean

_PATENTS, _PAIRS = 400, 300
_PHASE_OF_RELATION = {"reaction_associated": "synthesis", "work_up": "work_up"}

Verdicts = list[tuple[bool, bool]]  # whether the head is right, and whether the patterns are


def _analysed(texts: Sequence[str]) -> Iterator[tuple[int, Document]]:
    results = enumerate(analyze_many(map(Request, texts), typing="rules"))
    return ((number, result) for number, result in results if isinstance(result, Document))


def _beside(verdicts: Sequence[Verdicts]) -> dict[str, Share]:
    return {
        name: share([(sum(verdict[side] for verdict in own), len(own)) for own in verdicts])
        for side, name in enumerate(("head", "patterns"))
    }


def _role_in(document: Document, place: Span) -> str:
    """A compound that is named twice has one row."""
    smiles = next((chemical.smiles for chemical in document.chemicals if chemical.span == place), None)
    rows = [row for reaction in document.reactions for row in reaction.participants]
    for row in sorted(rows, key=lambda row: row.span != place):
        if row.span == place or (smiles and row.smiles == smiles and row.role == "product"):
            return "product" if row.role == "product" else "input"
    is_worked_up = any(section.kind == "work_up" and section.span.holds(place) for section in document.sections)
    return "work_up" if is_worked_up else "none"


def role_verdicts(rows: Sequence[dict]) -> list[Verdicts]:
    """On the detected names to which the text-mined lists give one role."""
    texts, verdicts = [clean(row["text"]).text for row in rows], []
    for number, document in _analysed(texts):
        said = {place: role for one in structures(document.text) for place, (role, _) in one.roles.items()}
        known = [(place, role) for place, role in mined_roles(document.text, rows[number]) if place in said]
        verdicts.append([(said[place] == role, _role_in(document, place) == role) for place, role in known])
    return verdicts


def phase_share(snippets: Sequence[Snippet]) -> Share:
    """On the named materials that ChEMU-Ref's annotators put into a reaction or into a work-up."""
    cleaned, counts = [clean(snippet.text) for snippet in snippets], []
    for number, document in _analysed([one.text for one in cleaned]):
        links, names = snippets[number].relations, SpanIndex(document.chemicals)
        anaphors = {link.anaphor for link in links}
        materials = {
            (named[0].start, _PHASE_OF_RELATION[link.type])
            for link in links
            if link.type in _PHASE_OF_RELATION and link.antecedent and link.antecedent not in anaphors
            if (named := names.overlapping(cleaned[number].from_original(link.antecedent[0])))
        }
        sections = [(section.span.start, section.kind) for section in document.sections]
        counts.append((sum(_at(sections, at) == phase for at, phase in materials), len(materials)))
    return share(counts)


def _at(changes: Sequence[tuple[int, str]], offset: int) -> str:
    return changes[max(0, bisect_right(changes, offset, key=lambda change: change[0]) - 1)][1]


def entry_shares(texts: Sequence[str]) -> dict[str, Share]:
    """F1 for where the second of two paragraphs begins, when a line break or a space joins them."""
    chance, counts = random.Random(0), dict[str, list[tuple[int, int, int]]](head=[], patterns=[])
    texts = [clean(" ".join(text.split())).text for text in texts]
    for number in range(_PAIRS):
        first, second = chance.sample(texts, 2)
        text = first + "\n\n "[number % 3] + second
        found = {
            "head": structures(text, is_one_entry=True)[0].starts,
            "patterns": [entry.start for entry in find_entries(read_layout(text))[1:]],
        }
        for name, starts in found.items():
            counts[name].append((int(len(first) + 1 in starts), len(starts), 1))
    return {name: share(own, f1) for name, own in counts.items()}


def evaluate(data: Path, *, held_out: bool = True) -> ProcedureScores:
    patents = procedures(data, "patents-structures", held_out=held_out)[:_PATENTS]
    rows = read_rows(data / "chemu-ref" / ("dev.jsonl" if held_out else "train.jsonl"))[:_PATENTS]
    paragraphs = [*procedures(data, "journals", held_out=held_out), *spectra_rows(data, held_out=held_out)]
    shares = {
        "roles": _beside(role_verdicts(patents)),
        "phases": {"head": phase_share(list(map(snippet_from_row, rows)))},
        "entries": entry_shares([row["text"] for row in paragraphs if len(row["text"]) < 2_000]),
    }
    return scores_of("heads", {"roles": len(patents), "phases": len(rows), "entries": _PAIRS}, shares)
