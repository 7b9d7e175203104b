"""Headings, and the compounds that they name. Pasted text often loses its line breaks, so wording counts too."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.annotation.layout import is_heading_line
from engine.annotation.markers import Numbered
from engine.annotation.sentences import lines
from engine.annotation.substances import Substance, is_identifier_line
from engine.annotation.wording import ALIAS, NAME, Wording
from engine.spans import Placed, Span

_LONGEST_PREAMBLE = 600
_PUNCTUATION = ".|:|)|]|>|-|\n"
_INDEX = "<number>|a|b|c|d|e|f|g|h|i|ii|iii|iv|v|(|)|[|]|.|:|-|#|•|·|*"


@dataclass(eq=False)
class Heading(Placed):
    key: str | None  # "example 3", "step b", or a compound's label
    title: Substance | None

    @property
    def is_step(self) -> bool:
        return bool(self.key and self.key.startswith("step "))


def find_headings(wording: Wording, entry: Span, substances: Sequence[Substance]) -> list[Heading]:
    """In text order. Gives each title the cue "heading"."""
    markers: list[Numbered] = wording["marker"].within(*entry)
    verb = next((verb for verb in wording["be"].within(*entry) if not wording["brackets"].at(verb.start)), None)
    preamble = min(entry.start + _LONGEST_PREAMBLE, verb.start if verb else entry.end)
    headings = [Heading(marker.span, marker.key, None) for marker in markers]
    headings += _second_titles(wording, headings, substances)
    for substance in substances:
        if substance.cue or not _stands_alone(wording, substance):
            continue
        if is_identifier_line(wording, substance) and substance is not substances[0]:
            continue
        lead = wording.before(
            substance.start, f"<marker> {_PUNCTUATION}|(|<number>|a|b|c* <title>? the? <cited>? :|,|(?"
        )
        lead = lead or (wording["marker"].at(substance.start) and substance.span)
        own = next((heading for heading in reversed(headings) if lead and lead.overlaps(heading.span)), None)
        opens_line = _opens_line(wording, substance.start)
        if own and not (own.title and own.title.chemical.kind != "reference"):
            own.span, own.title = Span(own.start, max(own.end, substance.extent.end)), substance
        elif (
            own
            or opens_line
            or _follows_data(wording, entry, substance)
            or (substance.start < preamble and _follows_a_lead(wording, entry, substance))
        ):
            if substance.is_common and not opens_line:
                continue
            headings.append(Heading(substance.extent, None, substance))
        else:
            continue
        substance.cue = "heading"
    return sorted(headings, key=lambda heading: heading.span)


def _second_titles(wording: Wording, headings: list[Heading], substances: Sequence[Substance]) -> list[Heading]:
    """The B of "Examples 21 and 22: A and B" and of "A (4a) and B (4b)". The A is taken as a title here too."""
    if len(substances) < 2:
        return []
    first, second = substances[:2]
    is_pair = wording.fills(first.extent.end, second.start, ",? and") and wording.after(second.extent.end, "$|.|:")
    if not is_pair or first.quantities or second.quantities or first.is_common or second.is_common:
        return []
    lead = wording.before(first.start, "<marker> and <number> :|.|-|\n* <title>?")
    own = next((heading for heading in headings if lead and heading.key and lead.overlaps(heading.span)), None)
    if not own and not (_opens_line(wording, first.start) or _is_titled(wording, first.start)):
        return []
    first.cue = second.cue = "heading"
    second.is_coproduct = True
    if not own or not own.key:
        return [Heading(first.extent, None, first), Heading(second.extent, None, second)]
    number = wording.between(own.end, first.start)[1]
    own.span, own.title = Span(own.start, first.extent.end), first
    return [Heading(second.extent, f"{own.key.rpartition(' ')[0]} {number}".strip(), second)]


def _follows_data(wording: Wording, entry: Span, substance: Substance) -> bool:
    """A labelled name straight after another compound's figures, where a full stop has been lost."""
    if not substance.labels or substance.chemical.role or substance.chemical.kind not in ("compound", "unknown"):
        return False
    last = wording.word_before(substance.start)
    is_apart = last[-1].isdigit() or last in (";", ")", "*", "∗", "•")
    is_after = wording["data"].overlapping(Span(max(entry.start, substance.start - 6), substance.start))
    return bool(is_apart and is_after) and wording.word_before(substance.start - 1) != "("


def _opens_line(wording: Wording, start: int) -> bool:
    lead = wording.before(start, f"{_INDEX}* <title>? the?") or Span(start, start)
    return wording.word_before(lead.start) == "\n"


def _follows_a_lead(wording: Wording, entry: Span, substance: Substance) -> bool:
    """Whether a heading's name could start here, in a line that has lost its breaks."""
    start = substance.start
    if wording.before(start, "<subtitle> the? compound?") or _is_titled(wording, start):
        return True
    last = wording.token_before(start)
    if last[0].isalpha() and len(last) > 1:
        is_prose = wording.before(start, "<prose>|<qualifier>|<carries_on>|<opener>|<action>|from|solid")
        return last[0].isupper() and len(last) > 3 and not is_prose and not last.endswith(("ed", "ing", "ous"))
    if last.isalpha():
        return "B" <= last <= "Z" or wording.text[start - 3 : start - 2] in "-,0123456789"
    return last[-1] in f".:\n)]•·*-0123456789{ALIAS}" or (last == NAME and wording.word_before(start - 2) == "\n")


def _is_titled(wording: Wording, start: int) -> bool:
    title = wording.before(start, "<title> _? _? _?")
    return bool(title and wording.text[title.start].isupper() and not wording.has("phrase_end", *title))


def _stands_alone(wording: Wording, substance: Substance) -> bool:
    """Whether nothing is said of it, as nothing is of the name in a heading."""
    if substance.is_aside or substance.chemical.kind in ("material", "mixture"):
        return False
    if substance.has("grams", "millilitres", "millimoles", "parts", "equivalents") and not (
        substance.has("percent") and substance.extent.start == substance.start
    ):
        return False
    end = substance.extent.end
    if wording.after(end, f",? and|&|or {NAME}"):
        return False
    if _is_titled(wording, substance.start) or wording.after(end, ",? hydrochloride|salt"):
        return True
    if wording.after(end, ",? $|.|:|;|%|[|(") or wording.after(end, f"<amount>|<data_opening>|{NAME}"):
        return True
    end = (wording.after(end, "<number>") or substance.extent).end
    if (wording.word_after(end) in ".:,(\n" and end > substance.extent.end) or wording.text[wording.next_start(end) :][
        :1
    ].isupper():
        return True
    rest = Span(end, wording.sentence_at(end).end)
    if (
        wording.has("be", *rest)
        or wording.after(end, f", {NAME}")
        or any(wording.word_after(verb.start) != "yield" for verb in wording["give"].within(*rest))
    ):
        return False
    return wording.has("data_opening", end, end + 160) or wording.has("form", *rest) or wording.has("yield", *rest)


def body_start(wording: Wording, entry: Span, headings: Sequence[Heading]) -> int:
    """Where an entry's opening headings end: at a line break, or where its first sentence begins on their line."""
    line = next((line for line in lines(wording.text, entry) if not is_heading_line(wording, line)), None)
    if line is None:
        return entry.end
    signs = (wording[kind].first_from(line.start) for kind in ("narrative", "amount", "data_opening"))
    first_sign = min([line.end, *(sign.start for sign in signs if sign)])
    start = max([line.start, *(heading.end for heading in headings if heading.start < first_sign)])
    openers = [word for word in wording["opener"].within(start, first_sign) if wording.text.startswith(" ", word.end)]
    if openers and (start > line.start or wording.word_before(openers[0].start) != "\n"):
        return openers[0].start
    return (
        min(entry.end, wording.next_start((wording.after(start, ".|:|)*") or line).end))
        if start > line.start
        else start
    )
