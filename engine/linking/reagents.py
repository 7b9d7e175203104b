"""The model-written reagent tables, and the user's own."""

import csv
import io
import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec
import platformdirs

from engine.chemistry import molecules
from engine.document import Kind, Link, Role, Source
from engine.errors import ChemLensError
from engine.linking.spelling import NameIndex, normalise

TABLES = Path(__file__).parent / "tables"

Form = Literal["compound", "mixture", "material", "polymer", "ambiguous"]


class Reagent(msgspec.Struct, frozen=True):
    """A row of a table."""

    name: str
    synonyms: str = ""  # separated by semicolons
    smiles: str | None = None
    role: Role | None = None
    description: str | None = None
    formula: str | None = None  # for the test of the table, where neither OPSIN nor the synonyms know the name
    form: Form = "compound"
    density: float | None = None  # g/mL, of a liquid near room temperature

    @property
    def names(self) -> list[str]:
        return [normalise(name) for name in (self.name, *self.synonyms.split(";")) if name.strip()]


class Entry(NamedTuple):
    reagent: Reagent
    source: Source

    def link(self, name: str) -> Link:
        reagent = self.reagent
        kind: Kind = "compound" if reagent.form == "ambiguous" else reagent.form
        return Link(
            name=name,
            kind=kind,
            smiles=reagent.smiles,
            source=self.source if reagent.smiles else None,
            representative=bool(reagent.smiles) and reagent.form != "compound",
            ambiguous=reagent.form == "ambiguous",
            note=_note(reagent),
            role=reagent.role,
            description=reagent.description,
            description_source=self.source if reagent.description else None,
        )


def _note(reagent: Reagent) -> str | None:
    if reagent.form == "compound":
        return None
    if reagent.form == "ambiguous":
        shown = "the structure is only one of them" if reagent.smiles else "none is drawn"
        return f"The name fits several compounds; {shown}."
    shown = "the structure is only representative" if reagent.smiles else "it has no single structure"
    return f"This is a {reagent.form}; {shown}."


def _rows(text: str, delimiter: str) -> Iterator[Reagent]:
    for row in csv.DictReader(io.StringIO(text, newline=""), delimiter=delimiter):
        cells = {column.strip().lower(): cell.strip() for column, cell in row.items() if column and cell}
        if filled := {column: cell for column, cell in cells.items() if cell}:
            yield msgspec.convert(filled, Reagent, strict=False)


@cache
def shipped_reagents() -> list[Reagent]:
    return [row for path in sorted(TABLES.glob("*.psv")) for row in _rows(path.read_text(encoding="utf-8"), "|")]


@cache
def user_reagents() -> list[Reagent]:
    chosen = os.environ.get("CHEMLENS_REAGENTS")
    path = Path(chosen or platformdirs.user_config_path("chemlens") / "reagents.csv")
    if not chosen and not path.is_file():
        return []
    try:
        rows = list(_rows(path.read_text(encoding="utf-8-sig"), ","))
    except (OSError, ValueError, csv.Error, msgspec.ValidationError) as error:
        raise ChemLensError(
            f"{path} cannot be read as a reagent table ({error}); save it as UTF-8 CSV with the columns "
            "name, synonyms, smiles, role, description and density."
        ) from error
    for row in rows:
        if row.smiles and molecules.parse(row.smiles) is None:
            raise ChemLensError(f"{path} gives {row.name} a SMILES that cannot be read; correct or remove that row.")
    return rows


def user_names() -> list[str]:
    return [name for row in user_reagents() for name in row.names]


@cache
def index() -> NameIndex[Entry]:
    entries = [Entry(row, "reagents") for row in shipped_reagents()]
    entries += [Entry(row, "user_table") for row in user_reagents()]
    found: NameIndex[Entry] = NameIndex()
    for entry in entries:
        for name in entry.reagent.names:
            found.add(name, entry)
    return found


@cache
def _auxiliaries() -> frozenset[str]:
    return frozenset(row.smiles for row in shipped_reagents() if row.role == "reagent" and row.smiles)


def is_auxiliary(smiles: str) -> bool:
    """Whether a table has this as a reagent, whatever it is called here and whether or not it is a hydrate."""
    return ".".join(part for part in smiles.split(".") if part != "O") in _auxiliaries()


@cache
def short_names() -> dict[str, str]:
    """By structure, the first abbreviation or formula that a table has for it."""
    rows = (row for row in reversed(shipped_reagents()) if row.smiles and row.form == "compound")
    return {
        row.smiles or "": name for row in rows for name in reversed(row.names) if len(name) <= 12 and not name.islower()
    }


def is_solvent(name: str) -> bool:
    """The tables' roles are all that ChemLens knows of solvents."""
    entry = index().get(name)
    return entry is not None and entry.reagent.role == "solvent"
