"""Runs to lines, in reading order, with superscripts marked and the cells of tables parted by tabs."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from more_itertools import split_when

from engine.files.pdf.runs import Run
from engine.text.cleaning import raised

# Distances are in sizes of the line's type.
_SPACE, _GUTTER, _CELL_GAP = 0.12, 0.9, 2.0
_RISE = 0.15
_FEWEST_COLUMN_LINES = 3


class Line(NamedTuple):
    text: str
    baseline: float
    size: float


class Page(NamedTuple):
    lines: list[Line]
    height: float


def _rows(runs: Sequence[Run]) -> Iterator[list[Run]]:
    """Runs that follow one another along a baseline, with their sub- and superscripts."""
    main, row = runs[0], [runs[0]]
    for run in runs[1:]:
        size = max(main.size, run.size)
        if abs(run.baseline - main.baseline) > 0.7 * size or run.left < row[-1].left - 2 * size:
            yield row
            row = []
        if not row or run.size > 1.05 * main.size:
            main = run
        row.append(run)
    yield row


def _is_gap(before: Run, after: Run, width: float) -> bool:
    return after.left - before.right > width * max(before.size, after.size)


def _gutter(pieces: Sequence[list[Run]]) -> float | None:
    """Where the second of two columns of text begins."""
    left, right = min(piece[0].left for piece in pieces), max(piece[-1].right for piece in pieces)
    width = right - left
    wide = [p for p in pieces if 0.3 * width < p[-1].right - p[0].left < 0.55 * width and len(p) > 2]
    starts = [piece[0].left for piece in wide if piece[0].left > left + 0.45 * width]
    if len(starts) < _FEWEST_COLUMN_LINES:
        return None
    gutter = min(starts) - 1
    return gutter if sum(piece[-1].right < gutter for piece in wide) >= _FEWEST_COLUMN_LINES else None


def _in_columns(rows: list[list[Run]]) -> list[list[Run]]:
    """Between lines that cross the page, all of the left column comes before the right."""
    parted = [list(split_when(row, lambda before, after: _is_gap(before, after, _GUTTER))) for row in rows]
    if (gutter := _gutter([piece for pieces in parted for piece in pieces])) is None:
        return rows
    placed = []
    for row, pieces in zip(rows, parted, strict=True):
        # A row of many pieces is a table's, even where none of them lies across the gutter.
        is_across = any(piece[0].left < gutter < piece[-1].right for piece in pieces) or (
            len(pieces) > 3 and all(len(piece) < 4 for piece in pieces) and row[0].left < gutter < row[-1].right
        )
        sides = [("across", row)] if is_across else groupby(row, lambda run: "left" if run.left < gutter else "right")
        placed += [(side, list(runs)) for side, runs in sides]
    placed.sort(key=lambda found: -round(max(found[1], key=lambda run: run.size).baseline))
    bands = groupby(placed, key=lambda found: found[0] == "across")
    return [row for _, band in bands for _, row in sorted(band, key=lambda found: found[0])]


def _line(row: list[Run]) -> Line:
    largest = max(run.size for run in row)
    sizes = Counter[float]()
    for run in row:
        sizes[run.size] += len(run.text) * (run.size > 0.85 * largest or len(run.text) > 4)
    size = max(sizes, key=sizes.__getitem__)
    baseline = next(run.baseline for run in row if run.size == size)
    pieces = []
    for before, run in pairwise([row[0], *row]):
        # PDFium also guesses at spaces around sub- and superscripts, which the gaps tell better.
        is_level = abs(run.size - before.size) < 0.1 * size
        is_spaced = run is not before and ((run.follows_space and is_level) or _is_gap(before, run, _SPACE))
        gap = "\t" if _is_gap(before, run, _CELL_GAP) else " " * is_spaced
        is_small, rise = run.size < 0.9 * size, (run.baseline - baseline) / size
        if is_small and rise < -0.05 and not _is_gap(before, run, 3 * _SPACE):
            gap = ""
        pieces.append((is_small and rise > _RISE, gap + run.text))
    stretches = (
        (is_up, "".join(text for _, text in group)) for is_up, group in groupby(pieces, lambda piece: piece[0])
    )
    text = "".join(text[: -len(text.lstrip())] + raised(text.lstrip()) if is_up else text for is_up, text in stretches)
    return Line(text.strip(), baseline, size)


def read_lines(runs: Sequence[Run]) -> list[Line]:
    return [line for line in map(_line, _in_columns(list(_rows(runs)))) if line.text] if runs else []
