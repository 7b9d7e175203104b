"""Wording that points to another procedure: "according to General Procedure A", "as described for 7a"."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from engine.annotation.markers import LABEL
from engine.annotation.wording import ALIAS, NAME, Wording
from engine.spans import Placed, Span

_FARTHEST_PLACE = 90  # from "as described" to "Example 3"
_COMPOUND = "for|to|of|preparing|prepare the? <subtitle>? the? compound|compounds?"


@dataclass(eq=False)
class Citation(Placed):
    keys: tuple[str, ...] = ()  # of the headings that it cites: "example 4", "step b"
    compound: Span | None = None  # the name or label whose making it cites
    is_general: bool = False  # "the general procedure"
    is_outside: bool = False  # it cites the literature

    @property
    def is_specific(self) -> bool:
        return bool(self.keys or self.compound)


def _leading_to(wording: Wording, phrase: Span) -> Citation:
    """With the "Example 3" or "7a" that a phrase such as "as described in" leads to."""
    if (lead := wording.after(phrase.end, "for|to (")) and (label := LABEL.match(wording.text, lead.end)):
        return Citation(Span(phrase.start, label.end() + 1), compound=Span(*label.span()))
    for word in wording.outside_brackets(phrase.end, phrase.end + _FARTHEST_PLACE):
        if wording.after(word.start, ".|;|,|\n|using|from|with|starting|by|and|but|except|<give>|<be>"):
            break
        cited = wording["cited"].at(word.start)
        if cited and not cited.is_compound:
            end = (wording.after(cited.end, ",|(? of|in? <cited>") or cited).end
            places = [place for place in wording["cited"].within(cited.start, end) if not place.is_compound]
            return Citation(Span(phrase.start, places[-1].end), tuple(sorted(place.key for place in places)))
        if wording.before(word.start, _COMPOUND) and not wording.after(word.start, "<nucleus>|<data_opening>"):
            name = wording.after(word.start, f"{NAME} {ALIAS}*")
            label = None if name else LABEL.match(wording.text, word.start)
            measure = wording["time"].at(word.start) or wording["amount"].at(word.start)
            if name or (label and not (measure and not measure.may_be_label)):
                place = Span(*label.span()) if label else Span(word.start, name.end if name else word.end)
                return Citation(Span(phrase.start, place.end), compound=place)
        if section := wording.after(word.start, "section|§ <number>") and wording.after(word.end, "<number>|.*"):
            number = section.of(wording.text).strip(" .")
            return Citation(Span(phrase.start, section.end), (f"section {number}",))
        if elsewhere := wording.after(word.start, "scheme <number>") or wording.after(word.start, "previously"):
            return Citation(Span(phrase.start, elsewhere.end), is_outside=True)
        if wording.after(word.start, "above") and not wording.after(word.end, "for|in"):
            return Citation(Span(phrase.start, word.end))
    return Citation(phrase)


def _candidates(wording: Wording, span: Span) -> Iterator[Citation]:
    for phrase in wording["named_procedure"].within(*span):
        cited = wording["cited"].at(phrase.end - 1)
        citation = Citation(Span(phrase.start, cited.end), (cited.key,)) if cited else _leading_to(wording, phrase)
        citation.is_general = bool(wording["template_title"].at(phrase.start))
        yield citation
    yield from (Citation(phrase, is_outside=True) for phrase in wording["outside_procedure"].within(*span))
    yield from (_leading_to(wording, phrase) for phrase in wording["like_procedure"].within(*span))
    for phrase in wording["as_in"].within(*span):
        if (citation := _leading_to(wording, phrase)).span != phrase:
            yield citation
    for cited in wording["cited"].within(*span):
        if cited.key.startswith("procedure "):
            yield Citation(cited.span, (cited.key,))


def find_citation(wording: Wording, span: Span, asides: Sequence[Span]) -> Citation | None:
    """The first, or a more exact one in its sentence. One among `asides` tells only where a material came from."""
    found = [
        citation
        for citation in sorted(_candidates(wording, span), key=lambda citation: (citation.start, -citation.end))
        if not wording.before(citation.start, f"{NAME}|{ALIAS}|) ,? (? <made>|obtained by|in? the|a|an?")
        or not wording.has("be", citation.end, wording.sentence_at(citation.start).end)
        if not any(aside.start <= citation.start < aside.end for aside in asides)
    ]
    if not found:
        return None
    first, sentence = found[0], wording.sentence_at(found[0].start)
    same_sentence = [citation for citation in found if sentence.holds(citation.span)]
    best = max(same_sentence or [first], key=lambda citation: (citation.is_specific, citation.is_general))
    is_literature = wording.has("outside", first.start, min(sentence.end, best.end + 30))
    is_credited = not best.is_specific and wording.after(best.end, "by|in") and not wording.after(best.end, "_ the")
    best.is_outside |= bool(is_literature or is_credited) and not best.is_general
    return best
