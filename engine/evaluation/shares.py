"""Scores on the held-out procedures, as checkpoints/scores/procedures-*.json holds them. Figures are percentages."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from engine import checkpoints
from engine.evaluation.bootstrap import interval, percent


class Share(Struct, frozen=True):
    value: float
    interval: tuple[float, float]  # 95%, by resampling procedures
    counts: tuple[int, ...]  # part and whole; for F1, right, predicted and gold


class ProcedureScores(Struct, frozen=True):
    task: str
    sha256: str  # of the reader checkpoint; for "grounding", of the typing model
    procedures: dict[str, int]  # how many were scored, by set
    shares: dict[str, dict[str, Share]]  # by set, then by measure


def share(counts: Sequence[Sequence[int]], statistic: Callable[..., float] = percent) -> Share:
    """`counts` holds the statistic's arguments for each procedure."""
    totals = tuple(map(sum, zip(*counts, strict=True))) or (0, 0)
    return Share(round(statistic(*totals), 2), interval(counts, statistic), totals)


def scores_of(task: str, procedures: dict[str, int], shares: dict[str, dict[str, Share]]) -> ProcedureScores:
    return ProcedureScores(task, checkpoints.find("reader", "neural").read_card()["sha256"], procedures, shares)


def report(scores: ProcedureScores, noun: str = "held-out procedures") -> str:
    lines = []
    for name, shares in scores.shares.items():
        lines.append(f"{name}: {scores.procedures[name]} {noun}")
        for measure, found in shares.items():
            (low, high), (part, *_, whole) = found.interval, found.counts
            lines.append(f"  {measure:<30}{found.value:5.1f}%  ({part} of {whole}; 95% interval {low:.1f}-{high:.1f})")
    return "\n".join(lines)
