"""Train the reader, which finds chemicals, mentions and relations."""

import argparse
from pathlib import Path

from engine import settings
from engine.checkpoints import Checkpoint
from engine.commands import training_options
from engine.errors import ChemLensError

TRANSFORMER_LAYERS = 6


def configure(parser: argparse.ArgumentParser) -> None:
    training_options.add_to(parser)
    parser.add_argument("--name", default="neural", help="the checkpoint's name (default: neural)")
    parser.add_argument(
        "--encoder-layers",
        type=int,
        default=0,
        metavar="N",
        help="make a Transformer reader with so many layers (default: 0, the fast reader)",
    )
    parser.add_argument(
        "--teacher-layers",
        type=int,
        default=TRANSFORMER_LAYERS,
        metavar="N",
        help=f"layers of the fast reader's Transformer teacher (default: {TRANSFORMER_LAYERS}; 0 for none)",
    )
    parser.add_argument("--length", type=float, default=1.0, help="scales the number of steps (default: 1)")
    parser.add_argument("--hold-out", action="store_true", help="keep the tuning slice out, and show its score")


def run(arguments: argparse.Namespace) -> int:
    if arguments.length < 0.001 or min(arguments.encoder_layers, arguments.teacher_layers) < 0:
        raise ChemLensError("There would be nothing to train; give at least 0.001 for --length and 0 for layers.")

    from engine.training.reader.recipe import Options, train_reader

    folder: Path = arguments.output or settings.models_folder()
    checkpoint = Checkpoint(folder / "reader" / f"{arguments.name}.json")
    layers = arguments.encoder_layers or arguments.teacher_layers
    options = Options(arguments.encoder, layers, arguments.length, arguments.seed, arguments.hold_out)
    train_reader(arguments.data, checkpoint, arguments.state, options, as_transformer=arguments.encoder_layers > 0)
    print(checkpoint.card)
    return 0
