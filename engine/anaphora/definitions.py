"""Where a text says what its labels and abbreviations stand for."""

import re
from bisect import bisect_right, insort
from collections import defaultdict
from collections.abc import Iterator, Sequence

from engine.anaphora import wording
from engine.document import Chemical
from engine.linking.linker import known_name
from engine.spans import Span

_INTRODUCTION = r"(?:(?i:hereinafter|hereafter|abbreviated|referred|denoted|also)[a-z ,]{0,40} )?[\"“]?"
_LABEL_IN_BRACKETS = re.compile(
    rf"(?:,? (?:\w+ )?salt)? ?\({_INTRODUCTION}(?:(?P<whole>{wording.COMPOUND_WORD}{wording.NUMBER_SIGN}\(?"
    rf"(?P<worded>{wording.ANY_LABEL}))|(?P<bare>{wording.LABEL}|[A-H](?=\))))[\"”]?(?:\)|[,;] )"
)
_LABEL_AFTER = re.compile(
    rf"(?: |, (?={wording.COMPOUND_WORD}))(?:(?P<whole>{wording.COMPOUND_WORD} (?P<worded>{wording.ANY_LABEL}))"
    rf"|(?P<bare>{wording.LABEL}))(?= ?[(\[\n]|[.,;:](?!\d)| (?:as|was|were|is|in|and|with|from|[A-Z]\w*)\b|\Z)"
)
_LABEL_BEFORE = re.compile(
    rf"(?P<whole>{wording.COMPOUND_WORD} \(?(?P<worded>{wording.ANY_LABEL}))\)?(?: ?[(:=]|,)? ?$"
)
_SHORT_FORM = r"(?P<short>(?=[\w-]*?[A-Z][\w-]*?[A-Z\d])[A-Za-z][\w-]{1,11}(?<!-))"
_SHORT_AFTER = re.compile(rf" ?[(\[]{_INTRODUCTION}{_SHORT_FORM}[\"”]?(?:[)\]]|[,;] )")
_SHORT_BEFORE = re.compile(
    rf"(?<![\w-]){_SHORT_FORM}(?: ?(?P<bracket>\()| ?[=:] ?| (?:stands for|means|denotes|refers to) )$"
)
_NOT_SUBSTANCES = frozenset(
    {"HPLC", "TLC", "NMR", "MS", "LCMS", "GC", "ACS", "AR", "CAS", "RT", "TCI", "USP", "IR", "UV"}
)


class Definitions:
    """A label may be defined again; each use takes the last definition before it, or else the first."""

    def __init__(self) -> None:
        self._by_key: dict[str, list[tuple[int, Chemical | None]]] = defaultdict(list)

    def add(self, key: str, at: int, compound: Chemical | None) -> None:
        insort(self._by_key[key], (at, compound), key=lambda entry: entry[0])

    def __contains__(self, key: str) -> bool:
        return key in self._by_key

    def __bool__(self) -> bool:
        return bool(self._by_key)

    def at(self, key: str, place: Span, *, since: int | None = None) -> Chemical | None:
        """With `since`, only a definition between there and the place counts."""
        if not (entries := self._by_key.get(key)):
            return None
        defined_at, compound = entries[max(0, bisect_right(entries, place.start, key=lambda entry: entry[0]) - 1)]
        return compound if since is None or since <= defined_at <= place.start else None


def label_beside(text: str, name: Chemical) -> tuple[Span, str, bool] | None:
    """The place and key of a name's label, and whether the name defines it: in "aniline 7" it is only a class."""
    if name.kind in ("material", "mixture") or name.role in ("gas", "drying_agent", "support"):
        return None
    bracketed = _LABEL_IN_BRACKETS.match(text, name.end)
    match = bracketed or _LABEL_AFTER.match(text, name.end)
    if not match:
        match = wording.precedes(_LABEL_BEFORE, text, name.span, 40)
        if not match or (match[0].rstrip()[-1] == "," and not text.startswith(",", name.end)) or name.role:
            return None
        return Span(*match.span("whole")), wording.label_key(match["worded"]), name.kind != "class"
    if match["worded"]:
        return Span(*match.span("whole")), wording.label_key(match["worded"]), name.kind != "class"
    label = match["bare"]
    is_everyday = name.role in ("solvent", "base", "acid", "work_up", "catalyst") and not is_parent_name(name)
    is_measure = wording.MEASURE.fullmatch(label) and (
        name.role or label[-1] in "MNH" or (not bracketed and "." in label)
    )
    is_oxidation_state = re.fullmatch(r"0|I{1,3}|IV|VI?", label) and name.text.isalpha() and name.source == "reagents"
    if (
        is_everyday
        or is_measure
        or is_oxidation_state
        or (not label[0].isdigit() and len(label) > 1 and known_name(label))
    ):
        return None
    defines = name.kind != "class" and (bool(bracketed) or not is_parent_name(name))
    return Span(*match.span("bare")), wording.label_key(label), defines


def is_parent_name(name: Chemical) -> bool:
    """Whether a compound's name also serves for its derivatives, as "aniline" and "indole" do."""
    return bool(
        name.smiles
        and re.fullmatch(
            r"[A-Za-z][a-z]*(?:ole|ine|phenol|phene|furan|one|aldehyde|amide|nitrile|oate|rene)|[Pp]henol", name.text
        )
        and "1" in name.smiles
        and (name.role != "solvent" or name.text.lower() == "pyridine")
    )


def abbreviations(text: str, names: Sequence[Chemical]) -> Iterator[tuple[Span, Chemical]]:
    """Each short form that the text defines, with its long one."""
    for name in names:
        if len(name.text) < 6:
            continue
        match = _SHORT_AFTER.match(text, name.end) or wording.precedes(_SHORT_BEFORE, text, name.span, 30)
        if not match or (match.groupdict().get("bracket") and not text.startswith(")", name.end)):
            continue
        is_explicit = any(sign in match[0] for sign in ("=", " for ", "means", "denote", "refer", "abbrev", "here"))
        if match["short"] not in _NOT_SUBSTANCES and (is_explicit or _abbreviates(match["short"], name.text)):
            yield Span(*match.span("short")), name


def _abbreviates(short: str, name: str) -> bool:
    """A known short form in brackets is more often the solvent, so it must spell the name closely to be redefined."""
    letters, name = re.sub(r"[^a-z]", "", short.lower()), name.lower()
    if not known_name(short):
        return len(letters) < len(name) / 2 and not re.fullmatch(wording.LABEL, short) and set(letters) <= set(name)
    word = re.search(r"[a-z]{3}", name)
    remaining = iter(name)
    in_order = all(letter in remaining for letter in letters)
    return bool(
        short.isupper()
        and short.isalpha()
        and word
        and word[0][0] == letters[0]
        and in_order
        and len(name) <= 8 * len(short)
    )
