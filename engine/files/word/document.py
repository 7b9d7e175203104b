"""A Word file's text in reading order, as it looks with tracked changes accepted, and where its drawings stand."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from engine.document import Drawing, Request
from engine.files.office import opening, package
from engine.files.word.chemdraw import read_objects
from engine.files.word.styles import Styles, W, value
from engine.requests import check_length
from engine.spans import Span
from engine.text.cleaning import SYMBOL_FONT, raised

_MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_OBJECT = "{urn:schemas-microsoft-com:office:office}OLEObject"
_RELATION = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
# A fallback repeats a text box for older programs.
_SKIPPED = {f"{W}del", f"{W}moveFrom", "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"}
_CHARACTERS = {f"{W}tab": "\t", f"{W}ptab": "\t", f"{W}br": "\n", f"{W}cr": "\n", f"{W}noBreakHyphen": "-"}
_OFF = ("0", "false", "off")
_LEAST_RISE = 4  # in half points
_LONGEST_CELL = 300  # a longer one holds a procedure, and its table only lays out the page


class _Block(NamedTuple):
    text: str
    objects: list[str]  # by the ids of their parts
    is_row: bool = False


def _nearest(element: Any, *tags: str) -> Iterator[Any]:
    """The descendants of these kinds that lie within no other, through whatever wraps them."""
    pending = list(reversed(element))
    while pending:
        child = pending.pop()
        if child.tag in tags:
            yield child
        elif child.tag not in _SKIPPED:
            pending += reversed(child)


def _setting(properties: dict[str, Any], name: str) -> str:
    return str(properties[name].get(f"{W}val", "1")) if name in properties else "0"


def _run_text(run: Any, properties: dict[str, Any]) -> str:
    is_symbolic = "rFonts" in properties and properties["rFonts"].get(f"{W}ascii") == "Symbol"
    pieces = []
    for child in run:
        if child.tag == f"{W}sym":
            glyph = chr(int(child.get(f"{W}char"), 16))
            is_symbol = child.get(f"{W}font", "Symbol") == "Symbol"
            pieces.append(SYMBOL_FONT.get(chr(ord(glyph) & 0xFF), chr(ord(glyph) & 0xFF)) if is_symbol else "")
        elif child.tag in (f"{W}t", f"{_MATH}t"):
            pieces += (SYMBOL_FONT.get(letter, letter) if is_symbolic else letter for letter in child.text or "")
        else:
            pieces.append(_CHARACTERS.get(child.tag, ""))
    return "".join(pieces)


class _Reader:
    def __init__(self, styles: Styles) -> None:
        self.styles = styles

    def blocks(self, holder: Any) -> Iterator[_Block]:
        for element in _nearest(holder, f"{W}p", f"{W}tbl"):
            yield from self._paragraph(element) if element.tag == f"{W}p" else self._table(element)

    def _paragraph(self, paragraph: Any) -> Iterator[_Block]:
        pieces, objects, boxes = [], [], []
        for run in _nearest(paragraph, f"{W}r", f"{_MATH}r"):
            properties = self.styles.of_run(run, paragraph)
            if _setting(properties, "vanish") not in _OFF:
                continue
            rise = _setting(properties, "position")
            is_raised = _setting(properties, "vertAlign") == "superscript" or run.getparent().tag == f"{_MATH}sup"
            pieces.append((is_raised or (rise.isdigit() and int(rise) >= _LEAST_RISE), _run_text(run, properties)))
            for inner in _nearest(run, _OBJECT, f"{W}txbxContent"):
                if inner.tag != _OBJECT:
                    boxes.append(inner)
                elif inner.get("ProgID", "").startswith("ChemDraw") and inner.get("Type") != "Link":
                    objects.append(inner.get(_RELATION))
        stretches = ((up, "".join(text for _, text in group)) for up, group in groupby(pieces, lambda piece: piece[0]))
        text = "".join(raised(text) if up else text for up, text in stretches)
        is_deleted = value(paragraph, "pPr/rPr/del") and not text
        number = "" if is_deleted else self.styles.next_number(paragraph)
        yield _Block(f"{number} {text}".strip() if number else text, objects)
        for box in boxes:
            yield from self.blocks(box)

    def _table(self, table: Any) -> Iterator[_Block]:
        rows = [
            [list(self.blocks(cell)) for cell in _nearest(row, f"{W}tc")]
            for row in _nearest(table, f"{W}tr")
            if not value(row, "trPr/del")
        ]
        texts = [[" ".join(" ".join(block.text for block in cell).split()) for cell in row] for row in rows]
        if len(rows) < 2 or max(map(len, rows)) < 3 or any(len(text) > _LONGEST_CELL for row in texts for text in row):
            yield from (block for row in rows for cell in row for block in cell)
            return
        for row, cells in zip(rows, texts, strict=True):
            yield _Block("\t".join(cells), [id for cell in row for block in cell for id in block.objects], True)


def read_word(data: bytes, name: str) -> Request:
    import docx
    from docx.opc.constants import RELATIONSHIP_TYPE

    pieces: list[str] = []
    length, anchors, was_row = 0, [], False
    with opening(name, "Word"):
        document = docx.Document(package(name, data))
        related = document.part.rels.values()
        lists = next(
            (link.target_part.element for link in related if link.reltype == RELATIONSHIP_TYPE.NUMBERING), None
        )
        for text, objects, is_row in _Reader(Styles(document.styles.element, lists)).blocks(document.element.body):
            start = length
            if text.strip():
                joint = "" if not pieces else "\n" if is_row and was_row else "\n\n"
                pieces.append(joint + text)
                start, length, was_row = length + len(joint), length + len(pieces[-1]), is_row
                check_length(length, name)
            anchors += [(Span(start, length), document.part.related_parts[id].blob) for id in objects]
    molecules = read_objects([blob for _, blob in anchors])
    drawings = [
        Drawing(span, *molecule)
        for (span, _), found in zip(anchors, molecules, strict=True)
        for molecule in found or ()
    ]
    unread = molecules.count(None)
    warnings = (f"{unread} of the {len(molecules)} ChemDraw objects could not be read.",) if unread else ()
    return Request("".join(pieces), name, drawings=tuple(drawings), warnings=warnings)
