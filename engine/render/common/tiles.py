"""Structures as a grid of tiles, and the passages that name them. An element with `data-pick` can be chosen."""

from collections.abc import Iterable, Sequence
from functools import cache
from html import escape
from pathlib import Path
from typing import NamedTuple

from engine.render.common import palette
from engine.render.common.phrases import shorten
from engine.render.common.structure import draw_molecule
from engine.spans import Span

_SIZE = (165, 115)
_CONTEXT_CHARACTERS = 70


class Tile(NamedTuple):
    name: str
    smiles: str | None
    note: str = ""
    atoms: Sequence[int] = ()
    colour: str = palette.ATTENTION


@cache
def style() -> str:
    return Path(__file__).with_suffix(".css").read_text(encoding="utf-8")


def _content(tile: Tile) -> str:
    drawing = draw_molecule(tile.smiles, *_SIZE) if tile.smiles else None
    picture = drawing.svg(drawing.highlight(tile.atoms, tile.colour)) if drawing else "<i>No single structure</i>"
    name = escape(shorten(tile.name, 300))
    return f'{picture}<b title="{name}">{name}</b><small>{escape(tile.note)}</small>'


def gallery(tiles: Iterable[Tile]) -> str:
    items = "".join(f'<div class="tile">{_content(tile)}</div>' for tile in tiles)
    return f'<div class="tiles">{items}</div>'


def choice(tiles: Iterable[tuple[int, Tile]], chosen: int) -> str:
    items = "".join(
        f'<button class="tile" data-pick="{number}" aria-pressed="{str(number == chosen).lower()}">'
        f"{_content(tile)}</button>"
        for number, tile in tiles
    )
    return f'<div class="tiles">{items}</div>'


def in_context(text: str, span: Span) -> str:
    """The span marked among the words around it."""
    start, end = max(span.start - _CONTEXT_CHARACTERS, 0), span.end + _CONTEXT_CHARACTERS
    before, after = text[start : span.start], text[span.end : end]
    if start > 0:
        before = "… " + before.partition(" ")[2]
    if end < len(text):
        after = after.rpartition(" ")[0] + " …"
    return f"{escape(before)}<mark>{escape(shorten(span.of(text), 120))}</mark>{escape(after)}"


def passage(number: int, id: str | None, text: str, span: Span, role: str | None) -> str:
    title = escape(shorten(id or "Untitled", 60))
    return (
        f'<button class="passage" data-pick="{number}"><span><b>{title}</b><small>{role or ""}</small>'
        f"<u>Open in Read</u></span>{in_context(text, span)}</button>"
    )
