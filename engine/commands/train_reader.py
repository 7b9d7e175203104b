"""Train the reader, which finds chemicals, mentions and relations."""

import argparse
from pathlib import Path

from engine import settings
from engine.checkpoints import Checkpoint
from engine.commands import training_options
from engine.errors import ChemLensError


def configure(parser: argparse.ArgumentParser) -> None:
    training_options.add_to(parser)
    parser.add_argument("--name", default="neural", help="the checkpoint's name (default: neural)")
    parser.add_argument(
        "--encoder-layers",
        type=int,
        default=0,
        metavar="N",
        help="layers to fine-tune (default: 0, its word vectors only)",
    )
    parser.add_argument("--length", type=float, default=1.0, help="scales the number of steps (default: 1)")
    parser.add_argument("--hold-out", action="store_true", help="keep the tuning slice out, and show its score")


def run(arguments: argparse.Namespace) -> int:
    if arguments.length < 0.001 or arguments.encoder_layers < 0:
        raise ChemLensError(
            "There would be nothing to train; give at least 0.001 for --length and 0 for --encoder-layers."
        )

    from engine.training.reader_recipe import train_reader

    folder: Path = arguments.output or settings.models_folder()
    checkpoint = Checkpoint(folder / "reader" / f"{arguments.name}.json")
    train_reader(
        arguments.data,
        checkpoint,
        arguments.state,
        encoder=arguments.encoder,
        layers=arguments.encoder_layers,
        length=arguments.length,
        seed=arguments.seed,
        hold_out=arguments.hold_out,
    )
    print(checkpoint.card)
    return 0
