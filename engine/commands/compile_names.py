"""Compile the table of drugs and natural products from DrugBank's names and Wikipedia's."""

import argparse
from pathlib import Path

from engine.errors import ChemLensError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", type=Path, help="the folder that holds names/")
    parser.add_argument("--output", type=Path, metavar="FILE", required=True, help="the table to write")


def run(arguments: argparse.Namespace) -> int:
    from engine.training.name_table import compile_names, write_table

    table = compile_names(arguments.data)
    try:
        write_table(table, arguments.output)
    except OSError as error:
        raise ChemLensError(f"{arguments.output} cannot be written ({error.strerror}); choose another.") from error
    print(f"{arguments.output}: {len(table):,} names")
    return 0
