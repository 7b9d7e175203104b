"""Score chemical detection on the held-out paragraphs of patents-names.jsonl."""

import argparse
import json
from pathlib import Path

from engine.commands.scores_file import add_output, write_scores


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", type=Path, help="the data folder")
    add_output(parser)


def run(arguments: argparse.Namespace) -> int:
    from engine.datasets.splits import procedures
    from engine.evaluation.detection import evaluate

    scores = evaluate(procedures(arguments.data, "patents-names", held_out=True))
    summary = {
        name: {
            "paragraphs": scores.procedures[name],
            **{measure: share.value for measure, share in shares.items()},
            "interval": shares["f1"].interval,
        }
        for name, shares in scores.shares.items()
    }
    print(json.dumps(summary, indent=1))
    write_scores(scores, arguments.output)
    return 0
