"""Reports of mass spectra: each ion with its formula, and its calculated and found masses."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from engine.annotation.tables import TableRow
from engine.annotation.wording import Wording
from engine.characterisation.figures import FORMULA, figure_at
from engine.document import Figure, Measurement
from engine.spans import Span

_TOKEN = re.compile(
    r"(?P<ion>[\[(] ?[23]?M(?:H|Na|K)?(?:\+(?= ?[-+]))?(?: ?[-+] ?\w{1,9}){0,4} ?\+? ?[\])]"
    r"(?: ?[2-4]?[-+](?!\d|\w\w*\d))?"
    r"|\[ ?[MМ] ?[-+][^\[\]]{1,28}\](?: ?[2-4]?[-+])?"
    r"|(?<![A-Za-z\d])(?<!\d )[23]?M(?:(?:H|Na)?\+?(?: ?[-+] ?(?:\d{0,2}[A-Z]\w{0,8}"
    r"|\d{1,2}(?![\d.]))){1,3}[-+]?|(?:H|Na)? ?[-+](?!\w)))"
    rf"|(?P<formula>{FORMULA})"
    r"|(?P<calculated>(?i:calc[a-z]{0,8}|cald|cacld|requires?d?|theor[a-z]{0,6}|expected|exact mass|predicted))"
    r"|(?P<found>(?i:found|obs[a-z]{0,6}|measured|meas|exp(?:erimental)?\b|detected))"
    r"|(?<![\w.])(?P<mass>\d{2,4}(?:[.,]\d{1,6})?)(?![\d%A-Za-z]| ?(?:%|eV|nm|MHz|Hz|°|min|m?g\b|cm|ppm|V\b))"
)
_LIGHTEST = 40


@dataclass
class _Report:
    start: int
    end: int = 0
    ion: str | None = None
    formula: re.Match[str] | None = None
    calculated: list[Figure] = field(default_factory=list)
    found: list[Figure] = field(default_factory=list)

    @property
    def has_masses(self) -> bool:
        return bool(self.calculated or self.found)


def _is_intensity(wording: Wording, mass: re.Match[str]) -> bool:
    """The 100 of "207 (100)" and of "419 (M+, 100)"."""
    is_small = float(mass[0].replace(",", ".")) <= 100
    return is_small and bool(wording["brackets"].at(mass.start())) and wording.word_after(mass.end()) in (")", ",")


def _reports(wording: Wording, span: Span) -> list[_Report]:
    """An ion is named before its masses or after them, as the first one shows."""
    reports, label, leads = [_Report(span.start)], "found", None
    for token in _TOKEN.finditer(wording.text, *span):
        last, kind = reports[-1], token.lastgroup
        if kind == "mass":
            figure = figure_at(token)
            if figure.value < _LIGHTEST or _is_intensity(wording, token):
                continue
            trailing = wording.after(token.end(), "( <calculated> .? )")
            # "Calcd 212.1070, 212.1072" and "212.1072 (calcd 212.1070)"
            is_calculated = trailing or (
                label == "calculated" and not (last.calculated and figure.value < last.calculated[-1].value + 0.9)
            )
            is_next = (
                last.ion and not leads and last.found and label == "found" and not (last.calculated and not last.found)
            )
            if (is_next and not is_calculated) or (is_calculated and last.calculated and last.found):
                reports.append(last := _Report(token.start()))
            (last.calculated if is_calculated else last.found).append(figure)
        elif kind == "ion":
            leads = not last.has_masses if leads is None else leads
            if last.ion and last.has_masses and (last.found or token[0] != last.ion):
                reports.append(last := _Report(token.start()))
                label = "found" if reports[-2].found else label
            last.ion = token[0]
        elif kind == "formula":
            if last.formula and last.has_masses and token[0] != last.formula[0] and last.calculated:
                reports.append(last := _Report(token.start()))
            last.formula = token
        else:
            if kind == "calculated" and last.calculated and last.found:
                reports.append(last := _Report(token.start()))
            label = str(kind)
            continue
        last.end = token.end()
    return reports


def read_masses(wording: Wording, span: Span) -> Iterator[Measurement]:
    is_exact = "HR" in wording.text[span.start : span.start + 15]
    for report in _reports(wording, span):
        figures = [*report.calculated, *report.found]
        if figures or (report.formula and report.ion):
            yield Measurement(
                "hrms" if any(figure.decimals >= 4 - is_exact for figure in figures) else "ms",
                Span(report.start, report.end),
                tuple(report.found),
                tuple(report.calculated),
                report.formula[0] if report.formula else None,
                Span(*report.formula.span()) if report.formula else None,
                report.ion,
            )


def read_tabled_masses(wording: Wording, row: TableRow) -> Iterator[Measurement]:
    """The ion is named once, in its column's title."""
    for column, cell, title in row.cells:
        ion = next((token[0] for token in _TOKEN.finditer(wording.text, *title) if token["ion"]), None)
        for report in read_masses(wording, cell) if column == "ion" and ion else ():
            yield replace(report, ion=report.ion or ion)
