"""Score the reading of NMR spectra against their labelled shifts."""

import argparse

from engine.commands.scores_file import add_split_options, score_split


def configure(parser: argparse.ArgumentParser) -> None:
    add_split_options(parser)


def run(arguments: argparse.Namespace) -> int:
    from engine.evaluation.shifts import evaluate

    return score_split(evaluate, arguments)
