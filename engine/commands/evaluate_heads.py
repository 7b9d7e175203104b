"""Score the reader's heads for roles, phases and entries beside the cue patterns."""

import argparse

from engine.commands.scores_file import add_split_options, score_split


def configure(parser: argparse.ArgumentParser) -> None:
    add_split_options(parser)


def run(arguments: argparse.Namespace) -> int:
    from engine.evaluation.heads import evaluate

    return score_split(evaluate, arguments)
