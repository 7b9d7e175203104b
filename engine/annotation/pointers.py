"""Phrases that stand for a product: "the title compound", "the product of Step A"."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from engine.annotation.markers import LABEL
from engine.annotation.wording import Wording
from engine.spans import Placed, Span


@dataclass(eq=False)
class Pointer(Placed):
    kind: Literal["title", "desired", "plain", "product_of"]  # "plain" is "the product"
    keys: tuple[str, ...] = ()  # of the headings that "product_of" cites; none for the previous step
    label: Span | None = None  # "the title compound 5"


def find_pointers(wording: Wording) -> Iterator[Pointer]:
    """They may overlap; the longer kinds come first."""
    for phrase in wording["product_of"]:
        if source := wording.after(phrase.end, "<previous_step>"):
            yield Pointer(Span(phrase.start, source.end), "product_of")
        elif source := wording.after(phrase.end, "<cited> ,? of|in? <cited>") or wording.after(phrase.end, "<cited>"):
            keys = sorted(cited.key for cited in wording["cited"].within(*source))
            yield Pointer(Span(phrase.start, source.end), "product_of", tuple(keys))
    yield from (_labelled(wording, phrase, "title") for phrase in wording["title_compound"])
    yield from (_labelled(wording, phrase, "desired") for phrase in wording["desired_compound"])
    for word in wording["compound_word"]:
        if (
            word.of(wording.text) == "product"
            and wording.word_before(word.start) == "the"
            and not wording["cited"].at(word.start)
        ):
            yield _labelled(wording, word, "plain")


def _labelled(wording: Wording, phrase: Span, kind: Literal["title", "desired", "plain"]) -> Pointer:
    match = LABEL.match(wording.text, phrase.end + 1 + wording.text.startswith(" (", phrase.end))
    is_label = match and wording.after(match.end(), ")|,|.|(|as") and not wording["amount"].at(match.start())
    return Pointer(phrase, kind, label=Span(*match.span()) if match and is_label else None)
