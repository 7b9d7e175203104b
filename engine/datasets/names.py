"""The public lists of names with their structures."""

from pathlib import Path
from typing import NamedTuple

from engine.files.decoding import decode
from engine.files.formats import read_bytes


class Named(NamedTuple):
    name: str
    smiles: str
    synonyms: tuple[str, ...] = ()


def _rows(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in decode(read_bytes(path), str(path)).splitlines() if line]


def read_drugs(data: Path) -> list[Named]:
    header, *rows = _rows(data / "names" / "drugs.tsv")
    records = (dict(zip(header, row, strict=True)) for row in rows)
    return [Named(row["name"], row["smiles"], tuple(filter(None, row["synonyms"].split(" | ")))) for row in records]


def read_wikipedia(data: Path) -> list[Named]:
    return [Named(name, smiles) for name, smiles, *_ in _rows(data / "names" / "wikipedia.tsv")]
