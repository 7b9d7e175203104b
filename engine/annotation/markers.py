"""Numbered things: "Example 12", "Step B", "3.2.1.", "compound 3a". One that opens a heading is a marker."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from engine.annotation.measures import EXTENSIVE
from engine.annotation.wording import Wording
from engine.spans import Placed, Span

_STEREO_PREFIX = r"(?:(?:\((?:[RSEZ±+-]|\d?[RS]\*?(?:, ?\d?[RS]\*?)+)\)|rac|cis|trans|syn|anti|ent)-)?"
_NUMBER = r"(?:[A-Z]{1,6}(?:[-_](?:[A-Z]{1,3}|[a-z](?=-))){0,2}[-._]?\d{1,7}|\d{1,5})"
_CODE = _NUMBER + r"(?:[A-Za-z]{1,2}|[αβ])?(?:[-.](?:\d{1,3}[A-Za-z]?|[A-Za-z](?![\w-])))?"
_END = r"'{0,2}(?![\w%°]|[-.,/:]\d|-[A-Za-z(\[])"
# "3a", "I-12", "(R)-5", "IVb"
LABEL = re.compile(rf"(?<![\w.,'/=+-])(?<![A-Za-z]\)){_STEREO_PREFIX}(?:{_CODE}|[IVX]{{1,5}}[a-z]?){_END}")
# After "compound" or "Step", letters alone are a label too, and a name may be joined on by a hyphen.
_AFTER_WORD = re.compile(
    rf"\d{{1,4}}[A-Za-z]?(?=-[A-Z][a-z])|{_STEREO_PREFIX}(?:{_CODE}|[IVX]{{1,5}}[a-z]?|[A-Z]{{1,3}}|[a-z]-\d{{1,3}}"
    rf"|(?P<small>[a-z]|[ivx]+)){_END}"
)
_SECTION_NUMBER = re.compile(
    r"\d{1,2}(?:\.\d{1,2}){1,4}\.?(?: \|)?(?= (?:[A-Z(\[]|\d[\d,']*-|[a-z]{1,5}-[A-Z(]))"
    r"(?! (?:(?:[MNLH]|Hz)\b|\([a-z]{1,4}[ ,)]|\(\d+(?:\.\d+)? ?[H%gm]|\([A-Z][\w-]{0,5}\)[,.;]))"
)
INTERMEDIATE = "Int-"  # patents number their intermediates apart from their compounds
_INDEX = re.compile(r"\(?(\w{1,3})[.)](?= )")


@dataclass(eq=False)
class Numbered(Placed):
    key: str | None = None  # "example 3", "step b", or a compound's label; None for a title or a section's number
    label: Span | None = None
    is_compound: bool = False
    opens_entry: bool = True

    @property
    def is_step(self) -> bool:
        return bool(self.key and self.key.startswith("step "))


def mark_numbered(wording: Wording) -> None:
    """Needs the sentences. `cited` holds every word with its number; `marker` holds what opens a heading."""
    short = (Numbered(word, f"procedure {word.of(wording.text)[2:].lower()}") for word in wording["short_procedure"])
    wording.mark("cited", sorted([*_cited(wording), *short], key=lambda cited: cited.span))
    markers: list[Numbered] = []
    for sentence in wording.sentences:
        marker = _marker_at(wording, sentence.start) if not markers or markers[-1].end <= sentence.start else None
        markers += [marker] if marker else []
        markers += _run_in(wording, Span(marker.end if marker else sentence.start + 1, sentence.end), bool(marker))
    wording.mark("marker", markers)


def _run_in(wording: Wording, rest: Span, follows_marker: bool) -> Iterator[Numbered]:
    """Those that follow a heading whose line break was lost: "Example 3, Step A", "... benzamide Step 1"."""
    signs = (wording[kind].first_from(rest.start) for kind in ("narrative", "amount"))
    end = min([rest.end, *(sign.start for sign in signs if sign)])
    reached = rest.start
    for phrase in sorted(
        span for kind in ("heading_word", "compound_word", "title") for span in wording[kind].within(rest.start, end)
    ):
        is_next = follows_marker and wording.fills(reached, phrase.start, ":|,|-|.|)|]*")
        is_cited = wording.before(phrase.start, "<phrase_end>|<prose>|of|,|(|see") or wording["compound_word"].at(
            phrase.start
        )
        marker = (
            _worded_marker(wording, phrase.start) if phrase.start >= reached and (is_next or not is_cited) else None
        )
        if marker and (marker.is_step or follows_marker):
            yield marker
            reached, follows_marker = marker.end, True


def _cited(wording: Wording) -> Iterator[Numbered]:
    text, reached = wording.text, 0
    words = {*wording["heading_word"], *wording["compound_word"]}
    for word in sorted(words, key=lambda word: (word.start, -word.end)):
        gap = wording.after(word.end, "<number_sign>?") or word
        start = wording.next_start(gap.end)
        is_compound = word in wording["compound_word"].within(*word)
        match = _AFTER_WORD.match(text, start) or _AFTER_WORD.match(text, start + text.startswith(("(", "-"), start))
        if word.start < reached or not match or (match["small"] and is_compound):
            continue
        amount = wording["amount"].at(match.start())
        if amount and amount.end > match.end():  # "the product (2 g)"
            continue
        reached = match.end()
        if text[start] == "(" and match.start() > start:
            if not text.startswith(")", reached) and is_compound:
                continue
            reached += text.startswith(")", reached)
        noun = word.of(text).lower().replace("ex.", "example").replace("examples", "example")
        noun = "procedure" if wording["procedure_word"].at(word.start) else noun
        label = f"{INTERMEDIATE}{match[0]}" if wording["intermediate_word"].at(word.start) else match[0]
        key = label if is_compound else f"{'step' if noun in ('stage', 'part') else noun} {match[0].lower()}"
        opens_entry = word in wording["heading_word"].within(*word)
        yield Numbered(Span(word.start, reached), key.replace(", ", ","), Span(*match.span()), is_compound, opens_entry)


def _marker_at(wording: Wording, start: int) -> Numbered | None:
    text = wording.text
    if marker := _worded_marker(wording, start + (text[start] in "[(<")):
        return marker
    opens_line = start == 0 or text[start - 1] == "\n"
    number = _SECTION_NUMBER.match(text, start)
    if (number and (opens_line or number[0].count(".") > 1)) or (opens_line and text.startswith("#", start)):
        return Numbered(Span(start, number.end() if number else start + 1))
    if not (index := _INDEX.match(text, start)):
        return None
    is_titled = bool(_worded_marker(wording, index.end() + 1))
    if index[1] in "abcdefgh" and index[0].endswith(")") and (opens_line or is_titled):
        return Numbered(Span(*index.span()), f"step {index[1]}", opens_entry=is_titled)
    return Numbered(Span(*index.span())) if is_titled else None


def _worded_marker(wording: Wording, start: int) -> Numbered | None:
    if not wording.text[start : start + 1].isupper():
        return None
    if (cited := wording["cited"].at(start)) and cited.start == start:
        return cited if is_heading_like(wording, cited) else None
    title = wording.after(start, "<title>|<section_title>|<template_title>")
    if title and (cited := wording["cited"].at(title.end - 1)) and is_heading_like(wording, cited):
        return Numbered(Span(start, cited.end), cited.key, cited.label)  # "General Procedure A"
    return Numbered(title) if title else None


def is_heading_like(wording: Wording, cited: Numbered) -> bool:
    """Not so in "Intermediate 3 (1 g) was heated"."""
    following = wording.word_after(cited.end)
    is_lower = wording.text[wording.next_start(cited.end) :][:1].islower()
    goes_on = wording.after(cited.end, "<be>|and|in|to|with|from|for|using|has|can") or following.endswith("ed")
    if wording.after(cited.end, "and <number> :|\n|."):  # "Examples 21 and 22:"
        return True
    is_listed = following == "," and not wording.after(cited.end, ", <cited>")
    return not (is_lower and goes_on) and not is_listed and not is_measured(wording, cited.end)


def is_measured(wording: Wording, end: int) -> bool:
    """Whether an amount follows what ends here, in brackets or after a comma."""
    if wording.word_after(end) not in "([,":
        return False
    closed = wording.after(end, "<brackets>")
    reach = min(end + 45, closed.end if closed else wording.sentence_at(end).end)
    return any(amount.field in EXTENSIVE for amount in wording["amount"].within(end, reach))
