"""Score products and input compounds on the held-out procedures."""

import argparse
from pathlib import Path


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", type=Path, help="the folder that holds procedures/")
    parser.add_argument("--rows", type=int, default=400, metavar="N", help="at most N rows of each set (default: 400)")


def run(arguments: argparse.Namespace) -> int:
    from tqdm import tqdm

    from engine.evaluation.reactions import outcomes, sample
    from engine.evaluation.shares import share_line

    for name in ("patents-structures", "journals"):
        references = sample(arguments.data, name, arguments.rows)
        results = list(tqdm(outcomes(references), total=len(references), unit=" procedures", disable=None, leave=False))
        print(f"{name}: {len(results)} held-out procedures that name their product")
        print(share_line("right product", [(result.is_right, 1) for result in results]))
        print(share_line("wrong product", [(result.is_wrong, 1) for result in results]))
        inputs = [(result.inputs, result.reference.inputs) for result in results if result.reference.inputs]
        if inputs:
            print(share_line("input precision", [(len(found & gold), len(found)) for found, gold in inputs]))
            print(share_line("input recall", [(len(found & gold), len(gold)) for found, gold in inputs]))
    return 0
