"""A page's text as PDFium gives it, in runs of one font on one baseline."""

import ctypes
import math
import re
from collections.abc import Iterator
from functools import partial
from itertools import starmap
from typing import Any

from msgspec import Struct

Box = tuple[float, float, float, float]  # left, bottom, right, top

_Style = tuple[bytes, float]  # a font's name and a baseline

_WORD = re.compile(r"[^ \r\n]+")
_PLAIN = re.compile(r"\(?(?:[A-Za-z]+|\d+\.\d+)[,;.)]{0,2}")
_LINE_END_HYPHENS = "\x02\ufffe"
_SMALLEST_SCAN = 0.4  # of the page's area


class Run(Struct, gc=False):
    """Its places are measured along and across its own baseline, so that turned text reads as any other."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    font: str
    follows_space: bool


def _address(pointer: Any) -> int | None:
    return ctypes.addressof(pointer.contents) if pointer else None


def _clip_of(item: Any) -> Box | None:
    """What all its clipping paths leave, in the coordinates of whatever holds it."""
    import pypdfium2.raw as raw

    clip, boxes = raw.FPDFPageObj_GetClipPath(item), []
    x, y = ctypes.c_float(), ctypes.c_float()
    for path in range(max(0, raw.FPDFClipPath_CountPaths(clip)) if clip else 0):
        points = []
        for segment in range(raw.FPDFClipPath_CountPathSegments(clip, path)):
            raw.FPDFPathSegment_GetPoint(raw.FPDFClipPath_GetPathSegment(clip, path, segment), x, y)
            points.append((x.value, y.value))
        if points:
            xs, ys = zip(*points, strict=True)
            boxes.append((min(xs), min(ys), max(xs), max(ys)))
    if not boxes:
        return None
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    return max(lefts), max(bottoms), min(rights), min(tops)


def _is_cropped(item: Any) -> bool:
    import pypdfium2.raw as raw

    if not (clip := _clip_of(item)):
        return False
    left, bottom, right, top = edges = [ctypes.c_float() for _ in range(4)]
    raw.FPDFPageObj_GetBounds(item, *edges)
    return not (left.value < clip[2] and right.value > clip[0] and clip[1] <= (bottom.value + top.value) / 2 <= clip[3])


def _cropped_text(page: Any) -> set[int | None]:
    """What a figure holds but does not show. One is often a whole page of the manuscript, cropped to its picture."""
    import pypdfium2.raw as raw

    outer = (raw.FPDFPage_GetObject(page.raw, index) for index in range(raw.FPDFPage_CountObjects(page.raw)))
    pending, cropped = [item for item in outer if raw.FPDFPageObj_GetType(item) == raw.FPDF_PAGEOBJ_FORM], set()
    while pending:
        item = pending.pop()
        kind = raw.FPDFPageObj_GetType(item)
        if kind == raw.FPDF_PAGEOBJ_FORM:
            pending += [raw.FPDFFormObj_GetObject(item, at) for at in range(raw.FPDFFormObj_CountObjects(item))]
        elif kind == raw.FPDF_PAGEOBJ_TEXT and _is_cropped(item):
            cropped.add(_address(item))
    return cropped


class _Glyphs:
    """Asks PDFium about a page's glyphs. Each question costs a microsecond, so as few are asked as will do."""

    def __init__(self, page: Any, text: Any) -> None:
        import pypdfium2.raw as raw

        self.raw, self.handle, self.cropped = raw, text.raw, _cropped_text(page)
        self.x, self.y, self.matrix, self.box = ctypes.c_double(), ctypes.c_double(), raw.FS_MATRIX(), raw.FS_RECTF()
        self.name = ctypes.create_string_buffer(128)
        # PDFium's own string of the text leaves some glyphs out, so it would not match their indices.
        codes = map(partial(raw.FPDFText_GetUnicode, self.handle), range(text.count_chars()))
        self.text = "".join([chr(code) if code <= 0x10FFFF else "\ufffd" for code in codes])

    def style(self, index: int) -> _Style:
        raw, matrix = self.raw, self.matrix
        raw.FPDFText_GetMatrix(self.handle, index, matrix)
        raw.FPDFText_GetCharOrigin(self.handle, index, self.x, self.y)
        raw.FPDFText_GetFontInfo(self.handle, index, self.name, len(self.name), None)
        a, b = matrix.a, matrix.b
        baseline = (self.y.value * a - self.x.value * b) / (math.hypot(a, b) or 1)
        return self.name.value, round(baseline, 1)

    def parts(self, word: re.Match[str]) -> Iterator[tuple[int, int, _Style]]:
        """Where its font or its baseline changes. Nothing is set apart inside a plain word or number."""
        start, end = word.span()
        style = self.style(start)
        if end - start > 1 and not (_PLAIN.fullmatch(word[0]) and style == self.style(end - 1)):
            for index in range(start + 1, end):
                if (own := self.style(index)) != style:
                    yield start, index, style
                    start, style = index, own
        yield start, end, style

    def run(self, start: int, end: int, style: _Style) -> Run | None:
        raw, handle, matrix, box = self.raw, self.handle, self.matrix, self.box
        if self.cropped and _address(raw.FPDFText_GetTextObject(handle, start)) in self.cropped:
            return None
        raw.FPDFText_GetMatrix(handle, start, matrix)
        raw.FPDFText_GetCharOrigin(handle, start, self.x, self.y)
        raw.FPDFText_GetLooseCharBox(handle, end - 1, box)
        scale = math.hypot(matrix.a, matrix.b) or 1
        cosine, sine = matrix.a / scale, matrix.b / scale
        size = abs(raw.FPDFText_GetFontSize(handle, start) * (matrix.d * cosine - matrix.c * sine))
        right = max(box.left * cosine, box.right * cosine) + max(box.bottom * sine, box.top * sine)
        word = self.text[start:end]
        if word[-1] in _LINE_END_HYPHENS and raw.FPDFText_IsHyphen(handle, end - 1):
            word = word[:-1] + "-"
        if not word.isascii():  # the halves of a character outside the basic plane may come as two glyphs
            word = word.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        is_spaced = self.text[start - 1 : start] == " "
        left = self.x.value * cosine + self.y.value * sine
        return Run(word, left, right, style[1], size or 1, style[0].decode("latin-1"), is_spaced)


def read_runs(page: Any, text: Any) -> list[Run]:
    glyphs = _Glyphs(page, text)
    parts = (part for word in _WORD.finditer(glyphs.text) for part in glyphs.parts(word))
    return list(filter(None, starmap(glyphs.run, parts)))


def is_pictured(page: Any) -> bool:
    """Whether images cover much of it."""
    import pypdfium2.raw as raw

    boxes = (image.get_bounds() for image in page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE]))
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    return bool(area > _SMALLEST_SCAN * page.get_width() * page.get_height())
