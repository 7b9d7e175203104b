"""How many errors the audit catches when they are planted in real text, by patterns that know nothing of the audit."""

import random
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from engine.audit.findings import findings
from engine.datasets.splits import document_paths, spectra_rows
from engine.document import Document, Request
from engine.evaluation.shares import ProcedureScores, Share, scores_of, share
from engine.files.formats import read_path
from engine.pipeline import analyze_many
from engine.spans import Span, SpanIndex

Change = Callable[[str, random.Random], str]


def _shifted(*steps: float) -> Change:
    return lambda old, chance: _like(old, float(old) + chance.choice(steps))


def _scaled(*factors: float) -> Change:
    return lambda old, chance: _like(old, float(old) * chance.choice(factors))


def _like(old: str, value: float) -> str:
    return f"{abs(value):.{len(old.partition('.')[2])}f}"


def _more_signals(old: str, chance: random.Random) -> str:
    return ", ".join([*(f"{chance.uniform(100, 160):.1f}" for _ in range(8)), old])


# Each pattern's one group is what is changed.
_ERRORS: dict[str, tuple[str, Change]] = {
    "calculated mass": (r"(?i:calc)[^;\n]{0,60}?(?<![\d.])(\d{3}\.\d{4})", _shifted(0.03, -0.02, 0.3, 1, -9)),
    "found mass": (r"(?i:found)\W{1,4}(\d{3}\.\d{4})", _shifted(0.03, -0.02, 0.3, 1, -9)),
    "formula": (r"(?i:calc)\w*\.? for C(\d\d)H", _shifted(1, -1, 2)),
    "proton count": (r"\([dt], (?:J ?= ?[\d.]+ Hz, )?([1-6])H\)", _shifted(2, 3, 4)),
    "carbon signals": (r"(?:13|¹³) ?C[ -]NMR \([^()]{5,30}\)[:δ =]{1,6}(\d{3}\.\d{1,2})", _more_signals),
    "analysis": (r"Found:? C,? (\d\d\.\d\d)", _shifted(1, -2, 5)),
    "amount": (r"\([\d.]+ m?g, (\d*\.\d+) mmol", _scaled(2, 10, 0.5)),
    "volume": (r"\((\d*\.\d+) mL, [\d.]+ mmol", _scaled(2, 10)),
    "equivalents": (r"mmol, ([1-9]\.\d+) equiv|mmol, ([1-9]\.\d+) eq\b", _scaled(2, 3)),
    "yield": (r"\([\d.]+ m?g, ([4-9]\d)%", _shifted(-20, -30)),
}


def _planted(document: Document, kind: str) -> tuple[Request, list[int]]:
    """The text with one error in each entry that has a place for it and no finding yet, and where they are."""
    pattern, change = _ERRORS[kind]
    chance, text, places, done = random.Random(0), "", [], 0
    flagged = [finding.check.span.start for finding in findings(document)]
    for entry in document.procedures:
        found = list(re.compile(pattern).finditer(document.text, *entry))
        if found and not any(entry.start <= start < entry.end for start in flagged):
            chosen = chance.choice(found)
            place = Span(*chosen.span(chosen.lastindex or 0))
            text += document.text[done : place.start]
            places.append(len(text))
            text, done = text + change(place.of(document.text), chance), place.end
    return Request(text + document.text[done:]), places


def outcomes(documents: Sequence[Document], kind: str) -> Iterator[tuple[Document, list[tuple[int, bool]]]]:
    """Each edited document, with the place of each error and whether its entry now has a finding."""
    planted = [(request, places) for document in documents for request, places in [_planted(document, kind)] if places]
    for (_, places), result in zip(planted, analyze_many(request for request, _ in planted), strict=True):
        if isinstance(result, Document):
            entries = SpanIndex(result.procedures)
            flagged = {entries.at(finding.check.span.start) for finding in findings(result)}
            yield result, [(place, entries.at(place) in flagged) for place in places]


def originals(data: Path, *, held_out: bool) -> list[Document]:
    requests = [request for path in document_paths(data, held_out=held_out) for request in read_path(path)]
    requests += [Request(row["text"], row["id"]) for row in spectra_rows(data, held_out=held_out)]
    return [result for result in analyze_many(requests) if isinstance(result, Document)]


def evaluate(data: Path, *, held_out: bool = True) -> ProcedureScores:
    documents = originals(data, held_out=held_out)
    shares: dict[str, Share] = {}
    for kind in _ERRORS:
        if counts := [(sum(hit for _, hit in found), len(found)) for _, found in outcomes(documents, kind)]:
            shares[kind] = share(counts)
    return scores_of("audit", {"planted errors": len(documents)}, {"planted errors": shares})
