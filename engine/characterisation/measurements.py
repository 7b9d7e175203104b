"""Everything in a compound's data but its NMR spectra."""

import re
from collections.abc import Iterator, Sequence

from engine.annotation.wording import Wording
from engine.characterisation.figures import FORMULA, SOLVATE, figure_at
from engine.characterisation.masses import read_masses
from engine.document import Figure, Measurement
from engine.spans import Span, SpanIndex

_OPENING = re.compile(
    r"(?<![A-Za-z])(?:(?P<ms>(?:[A-Z]{2,6}[-/ ]?){0,3}(?<!T)(?<!TBD)MS(?![a-z])|m/[ze]\b|[Mm]ass spec\w*|ESI(?![\w-]))"
    r"|(?P<analysis>Anal(?:ysis|ytical|\b)|[Ee]lemental|EA\b|CHNS?\b)"
    r"|(?P<melting_point>[Mm]\.? ?[Pp](?![A-Za-z])|[Mm]elting point)"
    r"|(?P<rotation>\[(?:α|a|alpha)\])|(?P<ir>(?:FT-?|ATR-?)?IR\b|ν ?max)|(?P<other>UV|HPLC|R ?f\b|[Bb]\.? ?p\b))"
)
_PERCENTAGE = re.compile(
    r"(?<![\w-])(C|H|N|S|O|Cl|Br|I|F|P) ?%?[-,:=]? ?(?:= )?(\d{1,2}[.,]\d{1,2})"
    r"(?!\d)%?(?: ?[(/] ?(\d{1,2}\.\d{1,2})%?\)?)?"
)
_LABEL = re.compile(r"(?P<calculated>calc|cald|requires|theor|expected)|found|obs", re.IGNORECASE)
_SOLVATED = re.compile(FORMULA + SOLVATE)
_ROTATION = re.compile(
    r"[^(]{0,22}?(?<![(\d.])(?:D ?(?:[12]\d(?!\.))? ?|[12]\d ?D ?"
    r"|[=: ])[=: ]{0,3}([-+] ?\d{1,4}(?:\.\d{1,2})?|\d{1,4}\.\d{1,2})"
)
_BEFORE_ANALYSIS = re.compile(r"\d\.\d{4}|Anal")
_BAND = re.compile(r"(?<![\w.-])\d{3,4}(?:\.\d{1,2})?(?!\d)")
_NUMBER = re.compile(r"\d{1,3}(?:\.\d)?")
_LONGEST_MASSES, _LONGEST_ANALYSIS, _LONGEST_BANDS = 260, 240, 500


def _analyses(wording: Wording, span: Span) -> Iterator[Measurement]:
    """Found by its first percentage of carbon, since the word "Anal." is often left out."""
    text, reached = wording.text, span.start
    for first in _PERCENTAGE.finditer(text, *span):
        if first[1] != "C" or first.start() < reached:
            continue
        start = max(reached, first.start() - 90)
        start = max([start, *(mass.end() for mass in _BEFORE_ANALYSIS.finditer(text, start, first.start()))])
        columns: dict[bool, dict[str, Figure]] = {True: {}, False: {}}
        end = first.start()
        for found in _PERCENTAGE.finditer(text, end, min(span.end, end + _LONGEST_ANALYSIS)):
            labels = list(_LABEL.finditer(text, start, found.start()))
            if not labels or found.start() - end > 70:
                break
            is_calculated = bool(labels[-2 if found[3] and len(labels) > 1 else -1]["calculated"])
            if found[1] in columns[is_calculated]:
                break
            columns[is_calculated][found[1]], end = figure_at(found, 2, found[1]), found.end()
            if found[3]:
                columns[not is_calculated][found[1]] = figure_at(found, 3, found[1])
        if max(map(len, columns.values())) > 1:
            formulas = list(_SOLVATED.finditer(text, start, end)) or list(
                _SOLVATED.finditer(text, end, min(span.end, end + 35))
            )
            formula, label = formulas[-1] if formulas else None, _LABEL.search(text, start, end)
            places = [first.start(), *(found.start() for found in (formula, label) if found)]
            reached = end
            yield Measurement(
                "elemental_analysis",
                Span(min(places), end),
                tuple(columns[False].values()),
                tuple(columns[True].values()),
                formula[0] if formula else None,
                Span(*formula.span()) if formula else None,
            )


def _bracketed(wording: Wording, position: int) -> Span | None:
    pair = wording.after(position, "°? <brackets>")
    return pair and Span(wording.text.find("(", *pair) + 1 or pair.start + 1, pair.end - 1)


def _constant(wording: Wording, kind: str, opening: Span, end: int) -> Measurement | None:
    text = wording.text
    if kind == "melting_point":
        lead = wording.after(opening.end, ".|:|=|of|>|<brackets>*") or opening
        heat = wording["temperature"].first_from(opening.end)
        if heat and heat.start <= wording.next_start(lead.end) and heat.unit == "°C":
            found = tuple(map(figure_at, _NUMBER.finditer(text, *heat.span)))
            return Measurement("melting_point", Span(opening.start, heat.end), found)
    elif kind == "rotation" and (angle := _ROTATION.match(text, opening.end, end)):
        inside = _bracketed(wording, angle.end())
        place = Span(opening.start, inside.end + 1 if inside else angle.end())
        return Measurement("rotation", place, (figure_at(angle, 1),), conditions=inside.of(text) if inside else None)
    elif kind == "ir":
        end = min(end, opening.end + _LONGEST_BANDS, wording.sentence_at(opening.start).end)
        bands = tuple(
            band for band in map(figure_at, _BAND.finditer(text, opening.end, end)) if 380 < band.value < 4_000
        )
        if bands and not wording.has("narrative", opening.start, bands[0].span.start):
            inside = _bracketed(wording, opening.end)
            return Measurement(
                "ir", Span(opening.start, bands[-1].span.end), bands, conditions=inside and inside.of(text)
            )
    return None


def _end_of_masses(wording: Wording, start: int, limit: int) -> int:
    """A report goes on past a full stop only to its "Found" or "Calcd"."""
    end = wording.sentence_at(start).end
    while (following := wording.sentences.first_from(end)) and following.start < limit:
        goes_on = wording.after(following.start, "(? found|<calculated>|obsd|observed|m|<ion>") or wording.before(
            end, "<calculated>|found|for|m|z|) .|:?"
        )
        if not goes_on or wording.has("narrative", *following):
            break
        end = following.end
    verbs = (verb.start for verb in wording["narrative"].within(start, end))
    return min(end, limit, start + _LONGEST_MASSES, *verbs)


def find_measurements(wording: Wording, span: Span, spectra: Sequence[Span]) -> list[Measurement]:
    """`spectra` are the places of its NMR spectra."""
    found = list(_analyses(wording, span))
    taken = SpanIndex(sorted([*spectra, *(analysis.span for analysis in found)]))
    openings = [opening for opening in _OPENING.finditer(wording.text, *span) if not taken.at(opening.start())]
    reached = span.start
    for index, opening in enumerate(openings):
        if opening.start() < reached:
            continue
        kind = str(opening.lastgroup)
        # "HRMS (ESI) m/z" is one opening.
        later = (
            o
            for o in openings[index + 1 :]
            if o.lastgroup != kind or (o.start() - opening.end() > 22 and o[0].endswith("MS"))
        )
        following = taken.first_from(opening.end())
        end = min(
            [
                span.end,
                *(other.start() for other in [next(later, None)] if other),
                *([following.start] if following else []),
            ]
        )
        if kind == "ms":
            reached = _end_of_masses(wording, opening.start(), end)
            found += read_masses(wording, Span(opening.start(), reached))
        elif constant := _constant(wording, kind, Span(*opening.span()), end):
            found.append(constant)
            reached = constant.span.end
    covered = SpanIndex(sorted([*spectra, *(measurement.span for measurement in found)]))
    for place in [*(ion.span for ion in wording["ion"].within(*span)), *wording["formula"].within(*span)]:
        if not covered.overlapping(place) and not any(other.span.overlaps(place) for other in found):
            found += _unannounced(wording, place, span, covered)
    return sorted(found, key=lambda measurement: measurement.span)


def _unannounced(wording: Wording, place: Span, span: Span, covered: SpanIndex[Span]) -> list[Measurement]:
    """An ion or a formula that no technique is named for."""
    before, after = covered.last_until(place.start), covered.first_from(place.end)
    lead = wording.before(place.start, "<number>|<calculated>|.|for|found|:|=|(|[*") or place
    start = max(span.start, lead.start, before.end if before else 0)
    end = _end_of_masses(wording, place.start, min(span.end, place.end + 70, after.start if after else span.end))
    reports = list(read_masses(wording, Span(start, end)))
    if wording["formula"].at(place.start) and not any(report.ion or report.kind == "hrms" for report in reports):
        return [Measurement("formula", place, formula=place.of(wording.text), formula_span=place)]
    return reports
