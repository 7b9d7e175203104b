"""A share and its interval, as the evaluation commands print them."""

from collections.abc import Sequence

from engine.evaluation.bootstrap import interval, percent


def share_line(label: str, counts: Sequence[tuple[int, int]]) -> str:
    """`counts` holds one (part, whole) for each item that is resampled."""
    part, whole = sum(part for part, _ in counts), sum(whole for _, whole in counts)
    low, high = interval(counts, percent)
    return f"  {label:<18}{percent(part, whole):5.1f}%  ({part} of {whole}; 95% interval {low:.1f}-{high:.1f})"
