"""Characterisation data: where it stands, and the formulas and ions that it reports."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from engine.annotation.wording import Wording
from engine.spans import Placed, Span

_FORMULA = re.compile(
    r"(?<![A-Za-z\d)=-])C\d{1,3} ?H\d{1,5}(?:[A-Z][a-z]?\d{0,4}"
    r"| [A-Z][a-z]?(?:\d{1,2}(?![.,]\d)|(?![a-z,:]| \d))){0,8}+(?![\w(])"
)
_ION = re.compile(
    r"(?<![A-Za-z\d])(?P<dimer>2)?M(?P<joined>H|Na)?(?:\+(?= ?[-+]))?"
    r"(?P<changes>(?: ?[-+] ?(?:\d{0,2}[A-Za-z]\w{0,9}|\d{1,3}(?![\d.]))){0,4}+)(?P<charge>[\])]? ?2[-+]|[\])]?\+?/2)?"
)
_NUCLEUS_OR_GROUP = re.compile(
    r"\d{1,3}[A-Z][a-z]?(?:\{1H\})?(?:-?NMR)?"
    r"|(?:\d?[x×]?[ON]?(?:Ar|Ph)?-?CH[23]?(?:Ph|Ar|O|N)?|Ar-?[HC]|[NOS]H|NH2|MH|CO?OH|CO2H|CHO)[+-]?"
)
_LONGEST_ASSIGNMENT = 30


@dataclass(eq=False)
class Ion(Placed):
    adduct: str | None  # "+H" or "-1"; None for a fragment, a dimer or a double charge


def mark_data(wording: Wording) -> None:
    """Needs the sentences. Marks each technique that opens a report, and the blocks that those reports make up."""
    wording.mark("data_opening", _openings(wording))
    wording.mark("data", _blocks(wording))
    text = wording.text
    wording.mark("formula", filter(lambda span: _is_reported(wording, span), _spans(_FORMULA, text)))
    wording.mark("ion", filter(None, map(_ion, _ION.finditer(text))))


def _spans(pattern: re.Pattern[str], text: str) -> list[Span]:
    return [Span(*match.span()) for match in pattern.finditer(text)]


def _openings(wording: Wording) -> Iterator[Span]:
    """A technique that is followed by its figures, not one that is used to purify or to watch a reaction."""
    reached = 0
    for technique in wording["technique"]:
        has_figures = wording.after(technique.end, "(|:|[|,|+|<number>|<data_word>")
        is_used = wording.before(technique.start, "by|via|using|on|to|prep|preparative|phase|chiral -|.?")
        # "MS (200 mg)" is molecular sieves.
        amounts = wording["amount"].within(*(wording.after(technique.end, "(? <amount>") or technique))
        is_weighed = any(amount.field in ("grams", "millilitres") for amount in amounts)
        if has_figures and not is_used and not is_weighed:
            start = (wording.before(technique.start, "<nucleus> -*") or technique).start
            yield Span(max(start, reached), technique.end)
            reached = technique.end


def _blocks(wording: Wording) -> Iterator[Span]:
    reached = 0
    for opening in wording["data_opening"]:
        if opening.start < reached:
            continue
        sentence, brackets = wording.sentence_at(opening.start), wording["brackets"].at(opening.start)
        reached = brackets.end - 1 if brackets else _end_of_figures(wording, Span(opening.start, sentence.end))
        while reached == sentence.end and (following := wording.sentences.first_from(reached)):
            if wording.after(following.start, "<marker>") or _end_of_figures(wording, following) < following.end:
                break
            sentence, reached = following, following.end
        yield Span(opening.start, reached)


def _end_of_figures(wording: Wording, sentence: Span) -> int:
    """Where the text goes back to telling what was done, as in "mp 52 °C, which was heated with"."""
    verbs = (verb for verb in wording["narrative"].within(*sentence) if not wording["brackets"].at(verb.start))
    if not (verb := next(verbs, None)):
        return sentence.end
    clause = wording.before(verb.start, "<joint>|which|,|; _*") or verb
    return max(sentence.start + 1, clause.start) if clause.start > sentence.start else verb.start


def _is_reported(wording: Wording, formula: Span) -> bool:
    return wording.has("reports_formula", formula.start - 50, formula.end + 40) or bool(
        wording.before(formula.start, "for (|[?") or wording.after(formula.end, ",|;|(? m =")
    )


def _ion(match: re.Match[str]) -> Ion | None:
    changes = match["changes"].replace(" ", "")
    is_closed = match.string.startswith((")", "]", "+"), match.end())
    if not changes and not (match["joined"] and is_closed):
        return None
    is_plain = not (match["dimer"] or match["charge"] or (match["joined"] and changes))
    is_molarity = match.string[max(0, match.start() - 2) : match.start()].rstrip(" ").isdigit()
    adduct = (changes or f"+{match['joined']}") if is_plain and not is_molarity else None
    return Ion(Span(*match.span()), adduct)


def is_analytical(wording: Wording, place: Span) -> bool:
    """Whether the place is a nucleus, a peak's assignment, part of an ion, or the formula that an analysis checks."""
    if place.end - place.start > _LONGEST_ASSIGNMENT:
        return False
    if _NUCLEUS_OR_GROUP.fullmatch(wording.text, *place) or wording["ion"].at(place.start):
        return True
    if (formula := wording["formula"].at(place.start)) and formula.end >= place.end - 1:
        return True
    if wording.before(place.start, "(|[|, <number> h , _|<number>|=|.|,*") and wording.word_before(place.start) == ",":
        return True
    band = wording.before(place.start, ",|;|: <number> ( _? ,?")  # "1164 (SO2)" in an infrared spectrum
    return bool(band and len(digits := wording.between(*band)[1]) == 4 and digits[0] in "123" and digits.isdigit())
