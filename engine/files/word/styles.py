"""What a Word file's styles and lists say of a run or a paragraph."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_DEEPEST_STYLE = 20
_ROMAN = (1000, "M"), (900, "CM"), (500, "D"), (400, "CD"), (100, "C"), (90, "XC"), (50, "L"), (40, "XL")
_ROMAN_SMALL = (10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I")


def value(element: Any, path: str) -> str | None:
    """Of the element at a path such as "pPr/pStyle". One that is there with no value is switched on."""
    found = None if element is None else element.find("/".join(W + step for step in path.split("/")))
    return None if found is None else str(found.get(f"{W}val", "1"))


def _written(number: int, format: str | None) -> str:
    if format in ("upperLetter", "lowerLetter"):
        letters = chr(ord("A") + (number - 1) % 26) * min(9, (number + 25) // 26)
    elif format in ("upperRoman", "lowerRoman"):
        letters, number = "", min(number, 3999)
        for size, numeral in (*_ROMAN, *_ROMAN_SMALL):
            count, number = divmod(number, size)
            letters += numeral * count
    else:
        return f"{number:02}" if format == "decimalZero" else str(number)
    return letters.lower() if format.startswith("lower") else letters


class Styles:
    def __init__(self, styles: Any, numbering: Any) -> None:
        self._styles = {style.get(f"{W}styleId"): style for style in styles.iterfind(f"{W}style")}
        self._lists = {} if numbering is None else {n.get(f"{W}numId"): n for n in numbering.iterfind(f"{W}num")}
        schemes = () if numbering is None else numbering.iterfind(f"{W}abstractNum")
        self._schemes = {scheme.get(f"{W}abstractNumId"): scheme for scheme in schemes}
        self._counts: dict[str | None, dict[int, int]] = defaultdict(dict)  # by scheme, then by level
        self._begun: set[tuple[str | None, int]] = set()

    def _chain(self, id: str | None) -> Iterator[Any]:
        for _ in range(_DEEPEST_STYLE):
            if (style := self._styles.get(id)) is None:
                return
            yield style
            id = value(style, "basedOn")

    def of_run(self, run: Any, paragraph: Any) -> dict[str, Any]:
        """Its properties by name: its own, over its style's, over its paragraph's style's."""
        holders = [run, *self._chain(value(run, "rPr/rStyle")), *self._chain(value(paragraph, "pPr/pStyle"))]
        found = (holder.find(f"{W}rPr") for holder in reversed(holders))
        return {str(item.tag).removeprefix(W): item for group in found if group is not None for item in group}

    def _of_paragraph(self, paragraph: Any, path: str) -> str | None:
        holders = paragraph, *self._chain(value(paragraph, "pPr/pStyle"))
        return next(filter(None, (value(holder, path) for holder in holders)), None)

    def next_number(self, paragraph: Any) -> str:
        """What Word shows before the paragraph: "Example 3", "2.1.", or nothing. Ask once for each, in order."""
        id = self._of_paragraph(paragraph, "pPr/numPr/numId")
        scheme_id = value(self._lists.get(id), "abstractNumId")
        if (scheme := self._schemes.get(scheme_id)) is None:
            return ""
        depth = int(self._of_paragraph(paragraph, "pPr/numPr/ilvl") or 0)
        changes = {int(change.get(f"{W}ilvl")): change for change in self._lists[id].iterfind(f"{W}lvlOverride")}
        levels = {int(level.get(f"{W}ilvl")): level for level in scheme.iterfind(f"{W}lvl")}
        levels |= {at: level for at, change in changes.items() if (level := change.find(f"{W}lvl")) is not None}
        if depth not in levels or value(levels[depth], "numFmt") == "bullet":
            return ""

        def start(at: int) -> int:
            return int(value(changes.get(at), "startOverride") or value(levels.get(at), "start") or 0)

        counts = {at: count for at, count in self._counts[scheme_id].items() if at <= depth}
        restarts = (id, depth) not in self._begun and value(changes.get(depth), "startOverride")
        counts[depth] = start(depth) if restarts or depth not in counts else counts[depth] + 1
        self._counts[scheme_id] = counts
        self._begun.add((id, depth))

        def shown(place: re.Match[str]) -> str:
            at = int(place[1]) - 1
            return _written(counts.get(at, start(at)), value(levels.get(at), "numFmt"))

        return re.sub(r"%(\d)", shown, value(levels[depth], "lvlText") or "")
