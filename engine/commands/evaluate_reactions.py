"""Score products and input compounds on the held-out procedures."""

import argparse
from pathlib import Path


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", type=Path, help="the folder that holds procedures/")
    parser.add_argument("--rows", type=int, default=400, metavar="N", help="at most N rows of each set (default: 400)")
    parser.add_argument("--flags", action="store_true", help="list the mismatches flagged in N rows, for reading")


def _list_flags(data: Path, rows: int) -> None:
    from engine.evaluation.reactions import mixed_sample, outcomes

    results = outcomes(mixed_sample(data, rows))
    checks = [(result.reference.id, check) for result in results for step in result.reactions for check in step.checks]
    flags = [f"{id}\t{check.kind}\t{check.message}" for id, check in checks if not check.agrees]
    print(*flags, f"{len(flags)} of {len(checks)} checks do not agree", sep="\n")


def _score(data: Path, rows: int) -> None:
    from tqdm import tqdm

    from engine.evaluation.reactions import outcomes, sample
    from engine.evaluation.shares import share_line

    for name in ("patents-structures", "journals"):
        references = sample(data, name, rows)
        results = list(tqdm(outcomes(references), total=len(references), unit=" procedures", disable=None, leave=False))
        print(f"{name}: {len(results)} held-out procedures that name their product")
        print(share_line("right product", [(result.is_right, 1) for result in results]))
        print(share_line("wrong product", [(result.is_wrong, 1) for result in results]))
        inputs = [(result.inputs, result.reference.inputs) for result in results if result.reference.inputs]
        if inputs:
            print(share_line("input precision", [(len(found & gold), len(found)) for found, gold in inputs]))
            print(share_line("input recall", [(len(found & gold), len(gold)) for found, gold in inputs]))


def run(arguments: argparse.Namespace) -> int:
    (_list_flags if arguments.flags else _score)(arguments.data, arguments.rows)
    return 0
