"""Train the typing models: the default, the baseline and the paper's variants."""

import argparse

from engine import settings
from engine.commands import training_options
from engine.entity_typing.variants import VARIANTS
from engine.errors import ChemLensError

_DISTANT_VARIANTS = ["context", "description", "graph", "full"]


def configure(parser: argparse.ArgumentParser) -> None:
    training_options.add_to(parser)
    parser.add_argument("variants", nargs="*", metavar="NAME", help=f"any of {', '.join(VARIANTS)} (default: all)")
    parser.add_argument(
        "--distant", action="store_true", help="train on the paper's own labels, and save as distant-NAME"
    )
    parser.add_argument("--mentions", type=int, default=12_000, help="about how many to label (default: 12000)")
    parser.add_argument("--epochs", type=int, default=6)


def run(arguments: argparse.Namespace) -> int:
    allowed = [name for name, variant in VARIANTS.items() if not arguments.distant or variant.in_paper]
    variants = arguments.variants or (_DISTANT_VARIANTS if arguments.distant else allowed)
    if unknown := [name for name in variants if name not in allowed]:
        raise ChemLensError(f"'{unknown[0]}' cannot be trained this way; choose from {', '.join(allowed)}.")
    if arguments.epochs < 1 or arguments.mentions < 10:
        raise ChemLensError("There would be nothing to train; give at least 1 for --epochs and 10 for --mentions.")

    from engine.training.typing_recipes import Trainer

    trainer = Trainer(
        data=arguments.data,
        output=arguments.output or settings.models_folder(),
        state=arguments.state,
        encoder_name=arguments.encoder,
        mentions=arguments.mentions,
        epochs=arguments.epochs,
        seed=arguments.seed,
    )
    for variant in variants:
        print(trainer.train(variant, distant=arguments.distant).card)
    return 0
