"""A page's text as PDFium gives it, in runs of one font on one baseline."""

import ctypes
import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

Box = tuple[float, float, float, float]  # left, bottom, right, top

_LINE_END_HYPHENS = (0x02, 0xFFFE)
_SMALLEST_SCAN = 0.4  # of the page's area


@dataclass(slots=True)
class Run:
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


def _words(text: Any) -> Iterator[tuple[int, int, str, int | None, bool]]:
    """Each word, or each part of one that is set apart: its first and last glyph, text, owner, and leading space."""
    import pypdfium2.raw as raw

    letters: list[str] = []
    handle, first, owner, is_spaced = text.raw, 0, None, False
    for index in range(count := text.count_chars() + 1):
        code = raw.FPDFText_GetUnicode(handle, index) if index < count - 1 else 10
        is_gap = code in (10, 13, 32)
        own = None if is_gap else _address(raw.FPDFText_GetTextObject(handle, index))
        if letters and (is_gap or own != owner):
            # The halves of a character outside the basic plane come as two glyphs.
            word = "".join(letters).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            yield first, index - 1, word, owner, is_spaced
            letters, is_spaced = [], False
        if is_gap:
            is_spaced |= code == 32 and not raw.FPDFText_IsGenerated(handle, index)
            continue
        if not letters:
            first, owner = index, own
        is_hyphen = code in _LINE_END_HYPHENS and raw.FPDFText_IsHyphen(handle, index)
        letters.append("-" if is_hyphen else chr(code) if code <= 0x10FFFF else "\ufffd")


def read_runs(page: Any, text: Any) -> list[Run]:
    import pypdfium2.raw as raw

    handle, cropped, runs = text.raw, _cropped_text(page), []
    x, y, matrix, box = ctypes.c_double(), ctypes.c_double(), raw.FS_MATRIX(), raw.FS_RECTF()
    name = ctypes.create_string_buffer(128)
    last_owner: int | None = -1
    font, size, cosine, sine = "", 0.0, 1.0, 0.0
    for first, last, word, owner, follows_space in _words(text):
        if owner in cropped:
            continue
        is_same_piece = owner == last_owner
        if not is_same_piece:
            raw.FPDFText_GetMatrix(handle, first, matrix)
            raw.FPDFText_GetFontInfo(handle, first, name, len(name), None)
            scale = math.hypot(matrix.a, matrix.b) or 1
            cosine, sine, font = matrix.a / scale, matrix.b / scale, name.value.decode("latin-1")
            size = abs(raw.FPDFText_GetFontSize(handle, first) * (matrix.d * cosine - matrix.c * sine))
            last_owner = owner
        raw.FPDFText_GetCharOrigin(handle, first, x, y)
        raw.FPDFText_GetLooseCharBox(handle, last, box)
        right = max(box.left * cosine, box.right * cosine) + max(box.bottom * sine, box.top * sine)
        left, baseline = x.value * cosine + y.value * sine, y.value * cosine - x.value * sine
        runs.append(Run(word, left, right, baseline, size or 1, font, follows_space or is_same_piece))
    return runs


def is_pictured(page: Any) -> bool:
    """Whether images cover much of it."""
    import pypdfium2.raw as raw

    boxes = (image.get_bounds() for image in page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE]))
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    return bool(area > _SMALLEST_SCAN * page.get_width() * page.get_height())
