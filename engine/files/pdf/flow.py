"""Pages of lines to running text: no headers or footers, and no caption in the middle of a sentence."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from engine.annotation.layout import opens_heading, read_layout
from engine.files.pdf.lines import Line, Page

_PAGE_NUMBER = re.compile(r"(?:Page )?-? ?(?:SI?[ -]?)?\d{1,4}(?: (?:of|/) S?\d{1,4})? ?-?")
_CAPTION = re.compile(r"(?i:Figure|Fig\.|Scheme|Chart|Table) S?\d{1,3}(?:[.:|] | \| |\s[A-Z])")
_DIGITS = re.compile(r"\d+")
_MARGIN = 0.085  # of the page's height
_EDGE_LINES = 2
_LONGEST_FLOAT = 150  # lines of a figure's lettering or a table
_LONGEST_CAPTION = 12


def running_text(pages: Sequence[Page]) -> str:
    lines = list(_without_margins(pages))
    if not lines:
        return ""
    steps = [above.baseline - below.baseline for above, below in pairwise(lines)]
    pitch = median([step for step, line in zip(steps, lines, strict=False) if line.size < step] or [0])
    lines = list(_floats_deferred(lines, pitch))
    is_apart = [a.text.endswith(".") and a.baseline - b.baseline > 1.3 * pitch for a, b in pairwise(lines)]
    return "\n".join(line.text + "\n" * apart for line, apart in zip(lines, [*is_apart, False], strict=True))


def _edges(page: Page) -> set[Line]:
    by_height = sorted(page.lines, key=lambda line: line.baseline)
    return {
        *by_height[:_EDGE_LINES],
        *by_height[-_EDGE_LINES:],
        *(line for line in by_height if _in_margin(page, line)),
    }


def _in_margin(page: Page, line: Line) -> bool:
    return 0 < line.baseline < _MARGIN * page.height or (1 - _MARGIN) * page.height < line.baseline < page.height


def _shape(line: Line) -> tuple[str, int]:
    return _DIGITS.sub("0", " ".join(line.text.split())), round(line.baseline / 6)


def _without_margins(pages: Sequence[Page]) -> Iterator[Line]:
    """Odd and even pages may have a header each."""
    edges = list(map(_edges, pages))
    shapes = Counter(shape for lines in edges for shape in set(map(_shape, lines)))
    for page, outer in zip(pages, edges, strict=True):
        for line in page.lines:
            recurs = line in outer and shapes[_shape(line)] >= max(3 - _in_margin(page, line), 0.3 * len(pages))
            is_number = line in outer and _PAGE_NUMBER.fullmatch(line.text)
            if not is_number and not (recurs and not _is_content(line.text, _in_margin(page, line))):
                yield line


def _is_content(line: str, in_margin: bool) -> bool:
    wording = read_layout(line)
    is_told = any(wording[kind].items for kind in ("narrative", "amount", "data_opening", "give"))
    return is_told or opens_heading(wording, 0) or (line.endswith(".") and not in_margin)


def _caption_end(lines: Sequence[Line], start: int, pitch: float) -> int:
    """Its lines are of one size and follow closely."""
    for index in range(start + 1, min(len(lines), start + _LONGEST_CAPTION)):
        above, line = lines[index - 1], lines[index]
        is_close = 0 < above.baseline - line.baseline < 1.25 * pitch and abs(line.size - above.size) < 0.3
        if not is_close or (
            above.text.endswith(".") and (line.text[0].islower() or len(above.text) < 0.8 * len(line.text))
        ):
            return index
    return start + 1


def _floats_deferred(lines: list[Line], pitch: float) -> Iterator[Line]:
    """A caption that interrupts a sentence waits, with its figure's lettering, until that sentence has ended."""
    sizes = Counter[float]()
    for line in lines:
        sizes[round(line.size, 1)] += len(line.text)
    body_size = max(sizes, key=sizes.__getitem__)
    is_body = [
        abs(line.size - body_size) < 0.6 and "\t" not in line.text and (len(line.text) > 20 or line.text[-1] == ".")
        for line in lines
    ]
    floating: set[int] = set()
    for index, line in enumerate(lines):
        if not _CAPTION.match(line.text):
            continue
        earlier = (
            at for at in range(index - 1, max(-1, index - _LONGEST_FLOAT), -1) if is_body[at] and at not in floating
        )
        last, end = next(earlier, None), _caption_end(lines, index, pitch)
        later = (at for at in range(end, min(len(lines), end + _LONGEST_FLOAT)) if is_body[at])
        # "... as shown in" + "Scheme 2. The next step" is the text itself.
        is_text = last == index - 1 and 0 < lines[last].baseline - line.baseline < 1.25 * pitch and is_body[index]
        if last is not None and not is_text and not lines[last].text.endswith((".", ":")):
            floating.update(range(last + 1, next(later, end)))
    waiting: list[Line] = []
    for index, line in enumerate(lines):
        if index in floating:
            waiting.append(line)
            continue
        yield line
        if waiting and line.text.endswith(".") and _ends_paragraph(lines, index, pitch):
            yield from waiting
            waiting = []
    yield from waiting


def _ends_paragraph(lines: Sequence[Line], index: int, pitch: float) -> bool:
    line, following = lines[index], lines[min(index + 1, len(lines) - 1)]
    is_short = len(line.text) < 0.85 * max(len(lines[index - 1].text), len(following.text))
    return is_short or line.baseline - following.baseline > 1.3 * pitch
