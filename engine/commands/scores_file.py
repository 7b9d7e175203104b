"""The `--output` file of the commands that score."""

import argparse
from pathlib import Path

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
