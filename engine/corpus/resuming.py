"""Picks up an interrupted JSON Lines output where it stopped."""

import shutil
from collections.abc import Container, Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec

from engine.document import Document, Failure, Request
from engine.errors import ChemLensError
from engine.serialization import to_json

_ROW_STARTS = (b'{"format":', b'{"id":')


class Finished(NamedTuple):
    """The counts leave out `to_retry`: by line, the requests that were sound but whose analysis failed."""

    rows: int
    failures: int
    to_retry: dict[int, Request]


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
    to_retry = {}
    with output.open("r+b") as file:
        for line in file:
            if not line.endswith(b"\n") and any(line[: len(start)] == start[: len(line)] for start in _ROW_STARTS):
                break
            saved, request = _parsed(line), next(requests, None)
            if not saved or not _answers(saved, request, typing, anaphora):
                raise ChemLensError(
                    f"Line {rows + 1} of {output} is not from these files and models; "
                    "resume with the arguments of the first run, or choose another --output."
                )
            if saved.error is not None and isinstance(request, Request):
                to_retry[rows] = request
            rows, failures, size = rows + 1, failures + (saved.error is not None), size + len(line)
        file.truncate(size)
    return Finished(rows - len(to_retry), failures - len(to_retry), to_retry)


def replace_rows(output: Path, lines: Container[int], results: Iterator[Document | Failure]) -> None:
    """Takes a result for each of those lines. Until all are in, the file stays as it was."""
    target = output.resolve()
    partial = target.with_name(f".{target.name[:200]}.partial")
    try:
        with target.open("rb") as old, partial.open("wb") as new:
            shutil.copymode(target, partial)
            for number, line in enumerate(old):
                new.write(f"{to_json(next(results))}\n".encode() if number in lines else line)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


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
