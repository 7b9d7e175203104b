"""Drugs and natural products, from the table that is compiled from DrugBank's names and Wikipedia's."""

import re
from pathlib import Path
from typing import NamedTuple

from engine.caching import loaded_once
from engine.document import Source
from engine.linking.spelling import american

TABLE = Path(__file__).parent / "compiled" / "names.tsv"
CODE = re.compile(r"([A-Za-z]{1,6})[- ]?(\d[\d,-]*[A-Za-z]?)")


class Known(NamedTuple):
    smiles: str  # empty for a name that is disputed, or that is left to OPSIN as its `source` then says
    source: Source

    @property
    def is_compound(self) -> bool:
        return bool(self.smiles) or self.source == "opsin"


def key(name: str) -> str:
    """A development code is written with a hyphen, a space or neither."""
    code = CODE.fullmatch(name)
    return (code[1] + code[2].replace(",", "") if code else american(name)).lower()


@loaded_once(1)
def table() -> dict[str, Known]:
    rows = (line.split("\t") for line in TABLE.read_text(encoding="utf-8").splitlines())
    return {name: known for smiles, source, *names in rows for known in [Known(smiles, source)] for name in names}  # type: ignore[arg-type]


def look_up(name: str) -> Known | None:
    return None if CODE.fullmatch(name) and not name[0].isupper() else table().get(key(name))
