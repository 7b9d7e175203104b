"""The `--output` file of the commands that score."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec

from engine.errors import ChemLensError


def add_output(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--output", type=Path, metavar="FILE", help="also write the scores as JSON")


def write_scores(scores: msgspec.Struct, path: Path | None) -> None:
    if path is None:
        return
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(msgspec.json.format(msgspec.json.encode(scores), indent=1) + b"\n")
    except OSError as error:
        raise ChemLensError(f"{path} cannot be written ({error.strerror}); choose another.") from error


def add_split_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", type=Path, help="the folder of public data")
    parser.add_argument("--development", action="store_true", help="score the two thirds that are not held out")
    add_output(parser)


def score_split(evaluate: Callable[..., Any], arguments: argparse.Namespace) -> int:
    from engine.evaluation.shares import report

    scores = evaluate(arguments.data, held_out=not arguments.development)
    print(report(scores, "for development" if arguments.development else "held out"))
    write_scores(scores, arguments.output)
    return 0
