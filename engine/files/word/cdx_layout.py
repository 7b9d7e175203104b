"""Where a CDX drawing's molecules and captions lie. RDKit reads the molecules, but not what is written by them."""

import re
import struct
from collections import Counter
from dataclasses import dataclass, field

# Tags of the CDX format. Those from 0x8000 open an object, which a zero closes; the others are properties.
_FRAGMENT, _NODE, _TEXT, _ARROW, _REACTION_STEP = 0x8003, 0x8004, 0x8006, 0x8021, 0x800E
_POSITION, _BOUNDS, _NODE_TYPE, _STRING, _ARROW_TYPE = 0x0200, 0x0204, 0x0400, 0x0700, 0x0A02
_DEFINITE_NODES = (1, 4, 5, 12)  # an element, a nickname, a fragment, and a fragment's point of attachment
_HEADER = 22
_POINT = 65536
_FARTHEST_LABEL = 32  # points below its molecule: about two bonds
_LABEL = re.compile(r"\(?((?:[A-Z]{1,6}[-_]?){0,3}\d{1,7}[a-z]{0,2})\)?(?:[,: ]+\(?\d{1,3} ?%\)?)?")

Point = tuple[float, float]


@dataclass
class _Caption:
    text: str = ""
    centre: Point | None = None


@dataclass
class Layout:
    fragments: dict[int, list[Point]] = field(default_factory=dict)  # the outermost ones, with their atoms' places
    generic: set[int] = field(default_factory=set)  # those with an R or the like
    captions: list[_Caption] = field(default_factory=list)
    has_arrow: bool = False

    def labels(self) -> dict[int, str]:
        """A label is certain where it lies under one molecule, and is the only one there."""
        pairs = [
            (id, index, match[1])
            for index, caption in enumerate(self.captions)
            if caption.centre and (match := _LABEL.fullmatch(caption.text.strip()))
            for id, atoms in self.fragments.items()
            if atoms and _lies_under(caption.centre, atoms)
        ]
        molecules, captions, labels = (Counter(pair[at] for pair in pairs) for at in range(3))
        return {id: label for id, index, label in pairs if molecules[id] == captions[index] == labels[label] == 1}


def _lies_under(point: Point, atoms: list[Point]) -> bool:
    xs, ys = zip(*atoms, strict=True)
    return bool(min(xs) <= point[0] <= max(xs) and (min(ys) + max(ys)) / 2 < point[1] < max(ys) + _FARTHEST_LABEL)


def read_layout(data: bytes) -> Layout:
    layout, position = Layout(), _HEADER
    within: list[tuple[int, int]] = []  # the tag and id of each open object
    while position + 2 <= len(data):
        (tag,) = struct.unpack_from("<H", data, position)
        position += 2
        if not tag:
            del within[-1:]
        elif tag & 0x8000:
            within.append((tag, struct.unpack_from("<I", data, position)[0]))
            position += 4
            _open(layout, within)
        else:
            (length,) = struct.unpack_from("<H", data, position)
            position += 2
            if length == 0xFFFF:
                (length,) = struct.unpack_from("<I", data, position)
                position += 4
            _take(layout, within, tag, data[position : position + length])
            position += length
    return layout


def _open(layout: Layout, within: list[tuple[int, int]]) -> None:
    tag, id = within[-1]
    outer = {kind for kind, _ in within[:-1]}
    layout.has_arrow |= tag in (_ARROW, _REACTION_STEP)
    if tag == _FRAGMENT and _FRAGMENT not in outer:
        layout.fragments[id] = []
    elif tag == _TEXT and _FRAGMENT not in outer:
        layout.captions.append(_Caption())


def _take(layout: Layout, within: list[tuple[int, int]], tag: int, value: bytes) -> None:
    owner = within[-1][0] if within else None
    fragments = [id for kind, id in within if kind == _FRAGMENT]
    layout.has_arrow |= tag == _ARROW_TYPE and any(value)
    if owner == _NODE and fragments:
        if tag == _POSITION and len(fragments) == 1:
            y, x = struct.unpack("<2i", value)
            layout.fragments[fragments[0]].append((x / _POINT, y / _POINT))
        elif tag == _NODE_TYPE and int.from_bytes(value, "little") not in _DEFINITE_NODES:
            layout.generic.add(fragments[0])
    elif owner == _TEXT and not fragments:
        caption = layout.captions[-1]
        if tag == _STRING:  # after its runs of style, of ten bytes each
            caption.text = value[2 + 10 * int.from_bytes(value[:2], "little") :].decode("latin-1")
        elif tag == _BOUNDS:
            top, left, bottom, right = struct.unpack("<4i", value)
            caption.centre = (left + right) / 2 / _POINT, (top + bottom) / 2 / _POINT
