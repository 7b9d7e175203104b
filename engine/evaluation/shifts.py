"""Whether a paragraph's NMR spectra are read with exactly the shifts that its labels list."""

import re
from pathlib import Path

from engine.datasets.splits import spectra_rows
from engine.document import Document, Request
from engine.evaluation.shares import ProcedureScores, scores_of, share
from engine.pipeline import analyze_many

_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_SHIFT = re.compile(r"(?<![\w.])\d+\.\d+")


def labelled_shifts(label: str) -> set[float]:
    """The numbers with decimals that stand outside brackets. Signs and whole numbers cannot be told from the labels."""
    while (shorter := _BRACKETED.sub(" ", label)) != label:
        label = shorter
    return set(map(float, _SHIFT.findall(label)))


def _is_read(document: Document, nucleus: str, wanted: set[float]) -> bool:
    spectra = (spectrum for spectrum in document.spectra if spectrum.nucleus == nucleus)
    read = ({abs(shift) for peak in spectrum.peaks for shift in peak.shifts} for spectrum in spectra)
    return any({shift for shift in shifts if shift % 1 or shift in wanted} == wanted for shifts in read)


def evaluate(data: Path, *, held_out: bool = True) -> ProcedureScores:
    rows = spectra_rows(data, held_out=held_out)
    counts = []
    for row, result in zip(rows, analyze_many(Request(row["text"]) for row in rows), strict=True):
        labels = {nucleus: wanted for nucleus in ("1H", "13C") if (wanted := labelled_shifts(row[nucleus] or ""))}
        right = sum(isinstance(result, Document) and _is_read(result, *label) for label in labels.items())
        counts.append((right, len(labels)))
    return scores_of("spectra", {"spectra": len(rows)}, {"spectra": {"exact shifts": share(counts)}})
