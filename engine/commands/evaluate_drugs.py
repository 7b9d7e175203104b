"""Score the structures given to the drugs of names/drugs.tsv, each in a plain sentence."""

import argparse
from pathlib import Path

from engine.commands.scores_file import add_output, write_scores


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", type=Path, help="the folder that holds names/")
    add_output(parser)


def run(arguments: argparse.Namespace) -> int:
    from engine.datasets.names import read_drugs
    from engine.evaluation.drug_names import outcomes, score
    from engine.evaluation.shares import report

    scores = score(list(outcomes(read_drugs(arguments.data))))
    print(report(scores, noun="names"))
    write_scores(scores, arguments.output)
    return 0
