"""Score products and input compounds on the held-out procedures."""

import argparse
from pathlib import Path

from engine.commands.scores_file import add_output, write_scores
from engine.errors import ChemLensError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", type=Path, help="the folder that holds procedures/")
    parser.add_argument("--rows", type=int, default=400, metavar="N", help="at most N rows of each set (default: 400)")
    parser.add_argument("--flags", action="store_true", help="list the mismatches flagged in N rows, for reading")
    add_output(parser)


def _list_flags(data: Path, rows: int) -> None:
    from engine.evaluation.reactions import mixed_sample, outcomes

    results = outcomes(mixed_sample(data, rows))
    checks = [(result.reference.id, check) for result in results for step in result.reactions for check in step.checks]
    flags = [f"{id}\t{check.kind}\t{check.message}" for id, check in checks if not check.agrees]
    print(*flags, f"{len(flags)} of {len(checks)} checks do not agree", sep="\n")


def run(arguments: argparse.Namespace) -> int:
    from engine.evaluation.reactions import evaluate
    from engine.evaluation.shares import report

    if arguments.rows < 1:
        raise ChemLensError("There would be nothing to score; give at least 1 for --rows.")
    if arguments.flags:
        _list_flags(arguments.data, arguments.rows)
    else:
        scores = evaluate(arguments.data, arguments.rows)
        print(report(scores))
        write_scores(scores, arguments.output)
    return 0
