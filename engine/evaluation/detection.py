"""Detection against lists of the compound names in each paragraph."""

from collections.abc import Iterable, Sequence
from typing import Any

from engine.document import Chemical, Document, Request
from engine.evaluation.bootstrap import f1
from engine.evaluation.shares import ProcedureScores, Share, scores_of, share
from engine.pipeline import analyze_many
from engine.text.cleaning import clean


def _distinct(names: Iterable[str]) -> set[str]:
    return {clean(name).text.casefold() for name in names}


def _is_label(chemical: Chemical) -> bool:
    return chemical.kind == "reference" and any(map(str.isdigit, chemical.text))


def evaluate(rows: Sequence[dict[str, Any]]) -> ProcedureScores:
    """Exact matches between each paragraph's distinct names, whatever their case. The lists seldom hold labels."""
    counts: dict[str, list[tuple[int, int, int]]] = {"all": [], "without_labels": []}
    for row, result in zip(rows, analyze_many(Request(row["text"]) for row in rows), strict=True):
        chemicals = result.chemicals if isinstance(result, Document) else ()
        gold = _distinct(row["compounds"])
        for key, kept in (
            ("all", chemicals),
            ("without_labels", [found for found in chemicals if not _is_label(found)]),
        ):
            names = _distinct(chemical.text for chemical in kept)
            counts[key].append((len(names & gold), len(names), len(gold)))
    shares = {key: _shares(by_row) for key, by_row in counts.items()}
    return scores_of("detection", dict.fromkeys(counts, len(rows)), shares)


def _shares(by_row: list[tuple[int, int, int]]) -> dict[str, Share]:
    return {
        "precision": share([(right, predicted) for right, predicted, _ in by_row]),
        "recall": share([(right, gold) for right, _, gold in by_row]),
        "f1": share(by_row, f1),
    }
