"""Measure how often a word that names a group attends most to an atom of that group."""

import argparse
from pathlib import Path

from engine.entity_typing.variants import DEFAULT


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", type=Path, help="the folder with descriptions/ and procedures/")
    parser.add_argument("--typing", default=DEFAULT, metavar="NAME", help="the model (default: %(default)s)")
    parser.add_argument("--by-group", action="store_true", help="also list each group")


def run(arguments: argparse.Namespace) -> int:
    from tqdm import tqdm

    from engine.evaluation.alignment import chebi_pairs, measure, patent_molecules, reworded_pairs

    products = patent_molecules(arguments.data)
    sets = {
        "ChEBI descriptions": chebi_pairs(arguments.data),
        "Patent products, new sentences": list(reworded_pairs(products)),
        "Patent products, untaught words": list(reworded_pairs(products, untaught=True)),
    }
    for name, pairs in sets.items():
        result = measure(tqdm(pairs, unit=" molecules", disable=None, leave=False), arguments.typing)
        low, high = result.hits_interval
        print(
            f"{name}: {result.hits:.1f}% ({low:.1f}-{high:.1f}) of {result.words} words "
            f"on {result.molecules} unseen molecules; chance is {result.chance:.1f}%"
        )
        if arguments.by_group:
            print(
                *(f"  {group:<16}{words:>5}{hits:>7.1f}" for group, (words, hits) in result.by_group.items()), sep="\n"
            )
    return 0
