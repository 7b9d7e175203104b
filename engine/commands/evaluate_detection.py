"""Score chemical detection on the held-out paragraphs of patents-names.jsonl."""

import argparse
import json
from pathlib import Path


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", type=Path, help="the data folder")


def run(arguments: argparse.Namespace) -> int:
    from engine.evaluation.detection import evaluate
    from engine.evaluation.splits import procedures

    print(json.dumps(evaluate(procedures(arguments.data, "patents-names", held_out=True)), indent=1))
    return 0
