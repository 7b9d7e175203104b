"""The types: CHEMET's tree, and the ones that chemists would miss in it. The table is ontology.tsv."""

import csv
from pathlib import Path
from typing import Literal

import msgspec

# One colour each, on every page.
FAMILIES: dict[str, str] = {
    "hydrocarbon": "Hydrocarbons and rings",
    "oxygen": "Alcohols and ethers",
    "carbonyl": "Carbonyls and acids",
    "nitrogen": "Nitrogen compounds",
    "halogen": "Organohalides",
    "heteroatom": "Sulfur, phosphorus, boron and silicon",
    "metal": "Organometallics and catalysts",
    "other": "Inorganic and other",
}
INORGANIC = "Inorganic_Compounds"
OTHER_ORGANIC = "Other_Organic_Compounds"


class ChemicalType(msgspec.Struct, frozen=True):
    id: str
    parent: str  # the path above it in the tree
    origin: Literal["scored", "dropped", "added"]  # by the paper; by its authors before scoring; by ChemLens
    family: str
    name: str
    definition: str
    group: str  # in the table of groups; empty where no structure decides the type
    yields_to: str  # earlier types that rule this one out, or `*` for any
    example: str  # a SMILES that has the type


def read_table(name: str) -> list[dict[str, str]]:
    """The rows of one of this package's tab-separated tables."""
    with Path(__file__).with_name(name).open(encoding="utf-8", newline="") as table:
        return list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))


# In order of how much a type tells a chemist, which breaks ties between scores.
TYPES: dict[str, ChemicalType] = {row["id"]: msgspec.convert(row, ChemicalType) for row in read_table("ontology.tsv")}
SCORED_TYPES: tuple[str, ...] = tuple(type_id for type_id, entry in TYPES.items() if entry.origin == "scored")


class Function(msgspec.Struct, frozen=True):
    """A type that the reagent tables give, and no model predicts."""

    id: str
    name: str
    family: str
    role: str  # every reagent with this role has it
    reagents: str  # and so do these, separated by semicolons
    pattern: str  # and the complexes that match this SMARTS


FUNCTIONS: dict[str, Function] = {row["id"]: msgspec.convert(row, Function) for row in read_table("functions.tsv")}
