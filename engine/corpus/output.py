"""Guards an output from a second run, and its old results from a run that gives none."""

import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock, Timeout

from engine.document import Document, Failure
from engine.errors import ChemLensError


def has_content(output: Path) -> bool:
    return any(output.iterdir()) if output.is_dir() else output.is_file() and output.stat().st_size > 0


def is_new_file(stream: BinaryIO) -> bool:
    """Whether the shell has sent this stream to an empty file, rather than to a program or the screen."""
    try:
        status = os.fstat(stream.fileno())
    except (OSError, ValueError):
        return False
    # A file with no name is a program's way to capture the output.
    return stat.S_ISREG(status.st_mode) and not status.st_size and status.st_nlink > 0


@contextmanager
def only_writer(output: Path | None) -> Iterator[None]:
    """The system frees the lock however the process ends."""
    if output is None or (output.exists() and not (output.is_file() or output.is_dir())):
        yield
        return
    target = output.resolve()
    marker = target.parent / f".{target.name[:200]}.lock"
    try:
        lock = FileLock(marker, timeout=0).acquire()
    except Timeout as error:
        raise ChemLensError(f"Another run is writing {output}; wait for it, or choose another --output.") from error
    with lock:
        try:
            yield
        finally:
            with suppress(OSError):
                marker.unlink()


def once_there_is_a_result(results: Iterable[Document | Failure], output: Path) -> Iterator[Document | Failure]:
    """The same results, given only when one of them is a document."""
    remaining, held = iter(results), []
    for result in remaining:
        held.append(result)
        if isinstance(result, Document):
            return chain(held, remaining)
    raise ChemLensError(f"Nothing could be analysed, so {output} is left as it was.")
