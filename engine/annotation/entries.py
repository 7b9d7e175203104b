"""Cuts a cleaned text into procedures, each with its heading, work-up and data."""

import re
from collections.abc import Iterator

from engine.annotation import layout
from engine.spans import Span

LONGEST_PROCEDURE = 6_000

_FIRST_STEP = re.compile(
    r"(?:To|Into|In) an? |Under (?:an? )?(?:\w+ )?(?:nitrogen|argon|inert|N2|Ar)|An? (?:[\w(),.-]+ ){0,6}?"
    r"(?:solution|mixture|suspension|slurry|flask|vial|tube|reactor) (?:of|containing|was charged|equipped)"
)
_CARRIES_ON = re.compile(
    r"(?:The|This|These|Th?e?n|After|Afterwards|Next|Subsequently|Upon|When|Once|It|Its|Finally|Further|Additional|"
    r"Another|Purification|Recrystalli[sz]ation|Crystalli[sz]ation|Evaporation|Removal|Filtration|Work-? ?up|Yield|"
    r"An? (?:second|further|analytical|sample|portion))\b"
)
_OWN_PREPARATION = re.compile(r"Th(?:e|is) (?:\w+ ){1,2}(?:was|is) (?:prepared|synthesi[sz]ed|made)\b")
_NAMES_COMPOUND = re.compile(r"[A-Za-z]{4}")


def split_procedures(text: str) -> list[Span]:
    """Spans in order that cover all but blank text. None is longer than `LONGEST_PROCEDURE`."""
    procedures: list[Span] = []
    has_body = has_result = False
    paragraphs = list(layout.lines(text, Span(0, len(text))))
    for index, paragraph in enumerate(paragraphs):
        line = paragraph.of(text)
        is_last = index == len(paragraphs) - 1
        if not procedures or (has_body and _opens_procedure(line, has_result, is_last)):
            procedures.append(paragraph)
            has_body = has_result = False
        procedures[-1] = Span(procedures[-1].start, paragraph.end)
        has_data = bool(layout.DATA.search(line))
        has_body = has_body or has_data or bool(layout.VERB.search(line))
        has_result = has_result or has_data or bool(layout.RESULT.search(line))
    return [piece for procedure in procedures for piece in _bounded(text, procedure)]


def _opens_procedure(line: str, after_result: bool, is_last: bool) -> bool:
    if layout.NUMBERED_HEADING.match(line) or layout.TITLE.match(line):
        return True
    if not after_result or layout.DATA.match(line):
        return False
    if _CARRIES_ON.match(line):
        return bool(_OWN_PREPARATION.match(line))
    if layout.is_heading(line):
        return not is_last and bool(_NAMES_COMPOUND.search(line))
    if layout.VERB.search(line):
        return bool(layout.AMOUNT.search(line) or _FIRST_STEP.match(line) or layout.RESULT.search(line))
    # A compound that is only named and characterised.
    return (
        bool(layout.DATA.search(line))
        and layout.is_heading(re.split(r"[.:] ", line, maxsplit=1)[0])
        and "-" in line[:30]
    )


def _bounded(text: str, procedure: Span) -> Iterator[Span]:
    start, end = procedure
    while end - start > LONGEST_PROCEDURE:
        cut = _best_cut(text, Span(start, start + LONGEST_PROCEDURE))
        yield Span(start, start + len(text[start:cut].rstrip()))
        start = cut
        while text[start].isspace():
            start += 1
    yield Span(start, end)


def _best_cut(text: str, window: Span) -> int:
    """Where the next procedure seems to begin; failing that, the last paragraph, sentence or word that fits."""
    has_result = False
    starts = []
    for sentence in layout.sentences(text, window):
        words = sentence.of(text)
        if has_result and (
            layout.NUMBERED_HEADING.match(words) or layout.TITLE.match(words) or _FIRST_STEP.match(words)
        ):
            return sentence.start
        has_result = has_result or bool(layout.RESULT.search(words) or layout.DATA.search(words))
        starts.append(sentence.start)
    middle = (window.start + window.end) // 2
    cuts = (text.rfind("\n", middle, window.end), starts[-1], text.rfind(" ", middle, window.end))
    return next((cut for cut in cuts if cut >= middle), window.end)
