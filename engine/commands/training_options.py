"""The options that every training command takes."""

import argparse
from pathlib import Path

_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"


def add_to(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", type=Path, help="the folder of public data (see docs/training.md)")
    parser.add_argument(
        "--encoder", default=_ENCODER, help=f"a name on huggingface.co, or a folder (default: {_ENCODER})"
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--output", type=Path, metavar="FOLDER", help="default: your models folder")
    parser.add_argument("--state", type=Path, default=Path(".training"), metavar="FOLDER", help="for resuming")
