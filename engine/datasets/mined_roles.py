"""The text-mined roles of `patents-structures.jsonl`, placed in their paragraph."""

import re
from collections import defaultdict
from typing import Any

from engine.spans import Span
from engine.text.cleaning import clean

MINED_ROLES = {"inputs": "input", "workup": "work_up", "products": "product"}


def mined_roles(text: str, row: dict[str, Any]) -> list[tuple[Span, str]]:
    """`text` is clean. The lists give no places, so a name that has two roles gets none."""
    roles = defaultdict(set)
    for part, role in MINED_ROLES.items():
        for name in (name for entry in row[part] for name in entry["names"] if name):
            roles[clean(name).text].add(role)
    places = {name: list(re.finditer(rf"(?<!\S){re.escape(name)}(?![\w-])", text)) for name in roles if name}
    # A solvent that is listed once may well be used twice.
    return [
        (Span(*match.span()), min(roles[name]))
        for name, matches in places.items()
        if len(roles[name]) == 1 and (len(matches) == 1 or "product" in roles[name])
        for match in matches
    ]
