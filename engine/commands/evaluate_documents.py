"""Score whole documents against the formulas in their own data."""

import argparse
from pathlib import Path

from engine.commands.scores_file import add_output, write_scores


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", type=Path, help="the folder that holds documents/")
    parser.add_argument("--development", action="store_true", help="score the two thirds that are not held out")
    add_output(parser)


def run(arguments: argparse.Namespace) -> int:
    from engine.evaluation.documents import evaluate
    from engine.evaluation.shares import report

    scores = evaluate(arguments.data, held_out=not arguments.development)
    print(report(scores, "for development" if arguments.development else "held out"))
    write_scores(scores, arguments.output)
    return 0
