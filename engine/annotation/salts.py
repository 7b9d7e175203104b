"""Salts that are written as a label and an acid: "8·TFA", "12a·2HCl"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from engine.annotation.markers import LABEL
from engine.document import Chemical
from engine.linking.linker import known_name
from engine.spans import SpanIndex

_SALT = re.compile(r"(?<![\w.)\]])([A-Z]{0,4}-?\d{1,4}[a-z]{0,2}) ?[·•*] ?([2-4]?) ?([A-Z][A-Za-z\d]{1,7})(?!\w)")


class SaltParts(NamedTuple):
    label: str
    acid: str  # as SMILES, once for each equivalent


def salt_parts(written: str) -> SaltParts | None:
    match = _SALT.fullmatch(written)
    acid = known_name(match[3]) if match and LABEL.fullmatch(match[1]) and not known_name(match[1]) else None
    return SaltParts(match[1], ".".join([acid.smiles] * int(match[2] or 1))) if match and acid and acid.smiles else None


def with_labelled_salts(text: str, names: Sequence[Chemical]) -> Sequence[Chemical]:
    """Each salt as one name, yet to be resolved, in place of whatever was found within it."""
    salts = [
        Chemical(name=match[0], text=match[0], start=match.start(), end=match.end())
        for match in (_SALT.finditer(text) if any(dot in text for dot in "·•*") else ())
        if salt_parts(match[0])
    ]
    if not salts:
        return names
    index = SpanIndex(names)
    salts = [s for s in salts if all(s.span.holds(n.span) and n.source != "user" for n in index.overlapping(s.span))]
    within = {name.span for salt in salts for name in index.overlapping(salt.span)}
    return sorted([*salts, *(name for name in names if name.span not in within)], key=lambda name: name.start)
