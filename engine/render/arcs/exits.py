"""Links that leave a procedure: to the general procedure that it follows, and to where a compound was made."""

from bisect import bisect_right
from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from engine.document import Document, Reaction
from engine.reaction.compounds import identity
from engine.render.common.phrases import shorten
from engine.spans import Span

_TIP_CHARACTERS = 90


class Exit(NamedTuple):
    place: Span  # the words that it stands after
    label: str
    tip: str
    target: int  # an offset in the text
    procedure: int  # the index of the one that holds the target


def find_exits(document: Document, shown: Span) -> list[Exit]:
    """In text order. `document` is the whole of it."""
    reactions = document.reactions
    found = [one for reaction in reactions if reaction.span.overlaps(shown) for one in _to_method(document, reaction)]
    for making, use in (link for route in document.routes for link in route.links):
        if reactions[use].span.overlaps(shown):
            found += _to_making(document, reactions[making], reactions[use])
    return sorted({one.place.end: one for one in found if shown.holds(one.place)}.values())


def _to_method(document: Document, reaction: Reaction) -> Iterator[Exit]:
    """The chip stands after the words that cite the method, or else after the product."""
    if followed := reaction.follows:
        places = [found.span for found in reaction.conditions if found.kind == "elsewhere" and not found.inherited]
        places += [row.span for row in reaction.playing("product") if not row.inherited]
        for place in places[:1]:
            yield from _leading(document, place, "its procedure", followed, followed.start)


def _to_making(document: Document, making: Reaction, use: Reaction) -> Iterator[Exit]:
    made = {identity(row): row for row in making.playing("product")}
    for row in use.participants:
        if row.role != "product" and not row.inherited and identity(row) and (product := made.get(identity(row))):
            yield from _leading(document, row.span, "where it was made", making.span, product.span.start)


def _leading(document: Document, place: Span, label: str, step: Span, target: int) -> Iterator[Exit]:
    here, there = (bisect_right(document.procedures, at, key=attrgetter("start")) - 1 for at in (place.start, target))
    if here != there:
        opening = " ".join(step.of(document.text)[: 2 * _TIP_CHARACTERS].split())
        yield Exit(place, label, f"Go to “{shorten(opening, _TIP_CHARACTERS)}”", target, max(0, there))
