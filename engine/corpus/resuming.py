"""Picks up an interrupted JSON Lines output where it stopped."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec

from engine.document import Failure, Request
from engine.errors import ChemLensError

_ROW_STARTS = (b'{"format":', b'{"id":')


class Finished(NamedTuple):
    rows: int = 0
    failures: int = 0


class _Saved(msgspec.Struct):
    id: str | None
    text: str | None = None
    typing: str | None = None
    anaphora: str | None = None
    error: str | None = None


def skip_finished(output: Path, requests: Iterator[Request | Failure], typing: str, anaphora: str) -> Finished:
    """Takes from `requests` those that the file has answered, and cuts off a half-written last row.

    Each saved row is checked against its input, so nothing is changed in a file from another run.
    """
    rows = failures = size = 0
    with output.open("r+b") as file:
        for line in file:
            if not line.endswith(b"\n") and any(line[: len(start)] == start[: len(line)] for start in _ROW_STARTS):
                break
            saved = _parsed(line)
            if not saved or not _answers(saved, next(requests, None), typing, anaphora):
                raise ChemLensError(
                    f"Line {rows + 1} of {output} is not from these files and models; "
                    "resume with the arguments of the first run, or choose another --output."
                )
            rows, failures, size = rows + 1, failures + (saved.error is not None), size + len(line)
        file.truncate(size)
    return Finished(rows, failures)


def _parsed(line: bytes) -> _Saved | None:
    try:
        return msgspec.json.decode(line, type=_Saved)
    except (msgspec.DecodeError, UnicodeError):
        return None


def _answers(saved: _Saved, request: Request | Failure | None, typing: str, anaphora: str) -> bool:
    if request is None or saved.id != request.id:
        return False
    if saved.error is not None:
        return True
    return isinstance(request, Request) and (saved.text, saved.typing, saved.anaphora) == (
        request.text,
        typing,
        anaphora,
    )
