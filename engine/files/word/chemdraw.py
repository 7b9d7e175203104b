"""Reads ChemDraw objects in a process of their own, so that no object can hang or crash ChemLens."""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import msgspec

from engine import limits

Molecules = list[tuple[str, str | None]]  # each SMILES, with the label that the drawing gives it
_MOST_FAILURES = 3


def read_objects(objects: Sequence[bytes]) -> list[Molecules | None]:
    """None for one that is too large, too slow or damaged."""
    bounded = [blob if len(blob) <= limits.MAX_DRAWING_BYTES else b"" for blob in objects[: limits.MAX_DRAWINGS]]
    found: list[Molecules | None] = []
    for _ in range(_MOST_FAILURES):
        if len(found) == len(bounded):
            break
        worker = subprocess.run(
            [sys.executable, "-m", "engine.files.word.chemdraw_worker", str(limits.DRAWING_SECONDS)],
            input=msgspec.msgpack.encode(bounded[len(found) :]),
            capture_output=True,
            cwd=Path(__file__).parents[3],
            check=False,
        )
        answers = (line for line in worker.stdout.splitlines() if line.startswith(b"="))
        found += [msgspec.json.decode(line[1:], type=Molecules | None) for line in answers]
        if len(found) < len(bounded):
            found.append(None)  # the one that ended the worker
    return found + [None] * (len(objects) - len(found))
