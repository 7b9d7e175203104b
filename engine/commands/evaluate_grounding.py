"""Measure whether the parts of a name, and each type, attend to their own atoms."""

import argparse
from pathlib import Path

from engine.commands.scores_file import add_output, write_scores
from engine.entity_typing.variants import DEFAULT


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", type=Path, help="the folder that holds procedures/")
    parser.add_argument("--typing", default=DEFAULT, metavar="NAME", help="the model (default: %(default)s)")
    add_output(parser)


def run(arguments: argparse.Namespace) -> int:
    from engine.evaluation.grounding import evaluate
    from engine.evaluation.shares import report

    scores = evaluate(arguments.data, arguments.typing)
    print(report(scores, "of unseen molecules"))
    write_scores(scores, arguments.output)
    return 0
