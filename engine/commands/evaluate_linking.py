"""Score the structures given to named compounds in the held-out patent procedures."""

import argparse
import random
from pathlib import Path

from engine.commands.scores_file import add_output, write_scores


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", type=Path, help="the folder that holds procedures/")
    parser.add_argument("--rows", type=int, metavar="N", help="a seeded sample of N procedures (default: all)")
    parser.add_argument("--given-spans", action="store_true", help="score linking alone, on the reference's names")
    parser.add_argument("--disagreements", type=int, default=0, metavar="N", help="also print a seeded sample of N")
    add_output(parser)


def run(arguments: argparse.Namespace) -> int:
    from tqdm import tqdm

    from engine.datasets.splits import procedures
    from engine.evaluation.linking import outcomes, score
    from engine.evaluation.shares import report

    rows = procedures(arguments.data, "patents-structures", held_out=True)
    if arguments.rows:
        rows = random.Random(0).sample(rows, min(arguments.rows, len(rows)))
    scoring = outcomes(rows, given_spans=arguments.given_spans)
    results = list(tqdm(scoring, total=len(rows), unit=" procedures", disable=None, leave=False))
    scores = score(results)
    print(report(scores))
    write_scores(scores, arguments.output)
    differing = [outcome for row in results for outcome in row if outcome.found and not outcome.agrees]
    random.Random(0).shuffle(differing)
    for listed, found in differing[: arguments.disagreements]:
        assert found
        print(f"{listed.name}\treference {listed.smiles}\tread {found.text!r} as {found.smiles} ({found.source})")
    return 0
