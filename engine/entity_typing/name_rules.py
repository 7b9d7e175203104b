"""The types that a name suggests. The patterns, in name_rules.tsv, are model-written."""

import re
from functools import lru_cache
from typing import NamedTuple

from engine.entity_typing.ontology import read_table

_ROWS = read_table("name_rules.tsv")
# Words are matched in lower case; in formulas and abbreviations, case carries the meaning.
_WORD_RULES = [(row["type"], re.compile(row["words"])) for row in _ROWS if row["words"]]
_FORMULA_RULES = [(row["type"], re.compile(row["formulas"])) for row in _ROWS if row["formulas"]]
_CITATION = re.compile(r"(?<=[A-Za-z)])[.,]\d[\d,a-z-]*$|(?<=[a-z]{4})\d+[a-z]?$|(?<=[a-z]{4}) \(?\d+[a-z]?\)?$")


class NamedTypes(NamedTuple):
    anywhere: frozenset[str]
    last: frozenset[str]  # those named at the end, where English and IUPAC both put what a compound is


@lru_cache(maxsize=8192)
def named_types(name: str) -> NamedTypes:
    name = _CITATION.sub("", name)
    readings = [(_WORD_RULES, name.lower())]
    if not name.islower() or len(name) < 8:
        readings.append((_FORMULA_RULES, name))
    ends: dict[str, int] = {}
    for rules, spelling in readings:
        for type_id, pattern in rules:
            if pattern.search(spelling):
                ends[type_id] = max(ends.get(type_id, 0), *(match.end() for match in pattern.finditer(spelling)))
    furthest = max(ends.values(), default=0)
    return NamedTypes(frozenset(ends), frozenset(type_id for type_id, end in ends.items() if end >= furthest - 1))
