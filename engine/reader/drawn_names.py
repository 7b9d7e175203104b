"""Gives a drawing to the entry that it stands in, and its structure to that entry's code or unreadable name."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from engine.annotation.markers import LABEL
from engine.annotation.titles import label_of, title_of
from engine.annotation.wording import Wording
from engine.chemistry.profiles import same_compound
from engine.document import Chemical, Drawing, Link
from engine.linking.linker import link_input
from engine.reader.detection import placed
from engine.spans import Span, SpanIndex


class Drawn(NamedTuple):
    names: list[Chemical]
    by_entry: dict[Span, Drawing]  # the drawing of each entry's compound


def _subject(wording: Wording, entry: Span, names: SpanIndex[Chemical]) -> Span | None:
    """The name or the code that heads an entry."""
    if title := title_of(wording, entry):
        return title
    signs = (wording[kind].first_from(entry.start) for kind in ("narrative", "amount", "data_opening", "opener"))
    heading = Span(entry.start, min([entry.end, *(sign.start for sign in signs if sign)]))
    if named := [name for name in names.within(*heading) if name.kind in ("compound", "unknown") and not name.role]:
        return named[0].span
    if row := wording["table_row"].at(entry.start):
        return row.cell("label")
    marker, code = wording["marker"].at(entry.start), LABEL.match(wording.text, entry.start)
    if marker and marker.key and not marker.key.startswith("procedure "):
        return Span(*marker.span)
    return Span(*code.span()) if code and wording.after(code.end(), "$|.|:|(") and not code[0].isdigit() else None


def _owners(
    drawings: Sequence[Drawing], entries: SpanIndex[Span], subjects: dict[Span, Chemical | Span]
) -> list[Span | None]:
    """One between two entries may close the first or open the second. A document does the same throughout."""
    inside = [entries.at(drawing.span.start) for drawing in drawings]
    between = [index for index, entry in enumerate(inside) if not entry]
    sides = [
        [find(drawings[index].span.start) for index in between] for find in (entries.first_from, entries.last_until)
    ]

    def fit(side: list[Span | None]) -> tuple[int, int]:
        found = [(subjects.get(entry) if entry else None, drawings[i]) for entry, i in zip(side, between, strict=True)]
        agreeing = sum(isinstance(name, Chemical) and same_compound(name.smiles, own.smiles) for name, own in found)
        return agreeing, sum(subject is not None for subject, _ in found)

    if fit(sides[0]) != fit(sides[1]):
        for index, entry in zip(between, max(sides, key=fit), strict=True):
            inside[index] = entry
    return inside


def with_drawings(
    wording: Wording, entries: Sequence[Span], names: list[Chemical], drawings: Sequence[Drawing]
) -> Drawn:
    """A name that has a structure keeps it. An entry with two drawings takes neither."""
    if not drawings:
        return Drawn(names, {})
    index, by_place = SpanIndex(names), {name.span: name for name in names}
    places = {entry: place for entry in entries if (place := _subject(wording, entry, index))}
    subjects: dict[Span, Chemical | Span] = {entry: by_place.get(place, place) for entry, place in places.items()}
    labelled = labelled_drawings(drawings)
    candidates = defaultdict(list)
    loose = [drawing for drawing in drawings if not drawing.label]
    for drawing, entry in zip(loose, _owners(loose, SpanIndex(entries), subjects), strict=True):
        candidates[entry].append(drawing)
    by_entry = {}
    for entry, place in places.items():
        key = label_of(wording, place)
        own = [labelled[key]] if key in labelled else candidates[entry]
        others = (name for name in index.within(*entry) if not name.span.overlaps(place))
        if len({drawing.smiles for drawing in own}) != 1 or any(same_compound(n.smiles, own[0].smiles) for n in others):
            continue
        by_entry[entry] = own[0]
        pieces = index.overlapping(place)
        if not any(piece.smiles or piece.source == "user" for piece in pieces):
            for piece in pieces:
                del by_place[piece.span]
            by_place[place] = placed(drawn_link(place.of(wording.text), own[0]), wording.text, place)
    return Drawn(sorted(by_place.values(), key=lambda name: name.start), by_entry)


def labelled_drawings(drawings: Sequence[Drawing]) -> dict[str, Drawing]:
    """A label that two schemes give to different molecules is left out."""
    by_label = defaultdict(list)
    for drawing in drawings:
        by_label[drawing.label].append(drawing)
    return {label: own[0] for label, own in by_label.items() if label and len({one.smiles for one in own}) == 1}


def drawn_link(name: str, drawing: Drawing) -> Link:
    return replace(link_input(drawing.smiles), name=name, source="drawing")
