"""Score products and input compounds on the held-out procedures."""

import argparse
from pathlib import Path


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", type=Path, help="the folder that holds procedures/")
    parser.add_argument("--rows", type=int, default=400, metavar="N", help="at most N rows of each set (default: 400)")


def _share(label: str, counts: list[tuple[int, int]]) -> str:
    from engine.evaluation.bootstrap import interval, percent

    part, whole = sum(part for part, _ in counts), sum(whole for _, whole in counts)
    low, high = interval(counts, percent)
    return f"  {label:<18}{percent(part, whole):5.1f}%  ({part} of {whole}; 95% interval {low:.1f}-{high:.1f})"


def run(arguments: argparse.Namespace) -> int:
    from tqdm import tqdm

    from engine.evaluation.reactions import outcomes, sample

    for name in ("patents-structures", "journals"):
        references = sample(arguments.data, name, arguments.rows)
        results = list(tqdm(outcomes(references), total=len(references), unit=" procedures", disable=None, leave=False))
        print(f"{name}: {len(results)} held-out procedures that name their product")
        print(_share("right product", [(result.is_right, 1) for result in results]))
        print(_share("wrong product", [(result.is_wrong, 1) for result in results]))
        inputs = [(result.inputs, result.reference.inputs) for result in results if result.reference.inputs]
        if inputs:
            print(_share("input precision", [(len(found & gold), len(found)) for found, gold in inputs]))
            print(_share("input recall", [(len(found & gold), len(gold)) for found, gold in inputs]))
    return 0
