"""Which rows of the public data are kept out of training and table-writing."""

import json
import zlib
from pathlib import Path
from typing import Any, Literal

from engine.errors import ChemLensError

ProcedureSet = Literal["patents-structures", "patents-names", "journals"]


def is_held_out(group: str, one_in: int) -> bool:
    return zlib.crc32(group.encode()) % one_in == 0


def read_rows(path: Path) -> list[dict[str, Any]]:
    try:
        return [json.loads(line) for line in path.read_bytes().splitlines() if line.strip()]
    except (OSError, ValueError) as error:
        raise ChemLensError(f"{path} cannot be read as JSON Lines; docs/training.md says where to get it.") from error


def procedures(data: Path, name: ProcedureSet, *, held_out: bool) -> list[dict[str, Any]]:
    """One side of a split by whole patent or paper: a tenth of the patents and half of the papers are held out."""
    rows = read_rows(data / "procedures" / f"{name}.jsonl")
    if name == "journals":
        return [row for row in rows if is_held_out(row["id"].split("-")[0], 2) == held_out]
    return [row for row in rows if is_held_out(row["patent"], 10) == held_out]


def spectra_rows(data: Path, *, held_out: bool) -> list[dict[str, Any]]:
    """One side of a split by paper, of which a third are held out."""
    rows = read_rows(data / "procedures" / "spectra.jsonl")
    return [row for row in rows if is_held_out(row["id"].split("-")[0], 3) == held_out]


def document_paths(data: Path, *, held_out: bool) -> list[Path]:
    """One side of a split by document, of which a third are held out. A paper's formats stay together."""
    paths = sorted(path for path in (data / "documents").glob("*.*") if path.suffix != ".tsv")
    if not paths:
        raise ChemLensError(f"{data / 'documents'} holds no documents; docs/training.md says where to get them.")
    return [path for path in paths if is_held_out(path.stem, 3) == held_out]
