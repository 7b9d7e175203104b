"""Train every checkpoint that ChemLens ships, with the default settings."""

import argparse

from engine.commands import train_reader, train_typing, training_options


def configure(parser: argparse.ArgumentParser) -> None:
    training_options.add_to(parser)


def run(arguments: argparse.Namespace) -> int:
    transformer = ["--name", "transformer", "--encoder-layers", str(train_reader.TRANSFORMER_LAYERS)]
    for command, options in ((train_reader, []), (train_reader, transformer), (train_typing, [])):
        parser = argparse.ArgumentParser()
        command.configure(parser)
        defaults = parser.parse_args([str(arguments.data), *options])
        command.run(argparse.Namespace(**vars(defaults) | vars(arguments)))
    return 0
