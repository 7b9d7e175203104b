"""A compound's reported peaks as sticks beside its structure, with the rest of its data."""

import math
from collections.abc import Sequence
from html import escape

from engine.document import Document, Measurement, Participant, Peak, Spectrum
from engine.render.common.phrases import phrase, shorten
from engine.render.common.structure import draw_molecule

_WIDTH, _BASE, _MARGIN, _TALLEST = 640, 100, 16, 68
_AXES = {"1H": ("¹H", 10, 1), "13C": ("¹³C", 200, 20)}  # the title, the usual top and the step


def _tip(peak: Peak, element: str) -> str:
    details = [peak.multiplicity, f"J = {', '.join(f'{j:g}' for j in peak.couplings)} Hz" if peak.couplings else None]
    details.append(f"{peak.count:g}{element}" if peak.count else None)
    shifts = "–".join(f"{shift:g}" for shift in peak.shifts)
    return f"δ {shifts}" + (f" ({', '.join(filter(None, details))})" if any(details) else "")


def sticks_svg(spectrum: Spectrum) -> str:
    """A ¹H stick is as tall as its count, and a multiplet as wide as its range. Nothing is simulated."""
    title, usual, step = _AXES[spectrum.nucleus]
    shifts = [shift for peak in spectrum.peaks for shift in peak.shifts]
    low, high = min(0, math.floor(min(shifts) / step) * step), max(usual, math.ceil(max(shifts) / step) * step)
    most = max(peak.count or 1 for peak in spectrum.peaks)

    def x(shift: float) -> float:
        return round(_MARGIN + (high - shift) / (high - low) * (_WIDTH - 2 * _MARGIN), 1)

    marks, labelled = [], -math.inf
    for peak in sorted(spectrum.peaks, key=lambda peak: -sum(peak.shifts) / len(peak.shifts)):
        left, right = x(max(peak.shifts)) - 1, x(min(peak.shifts)) + 1
        height = round(_TALLEST * (0.2 + 0.8 * (peak.count or 1) / most), 1)
        marks.append(
            f'<rect x="{left}" y="{_BASE - height}" width="{right - left:.1f}" height="{height}" '
            f'opacity="{0.45 if right - left > 4 else 1}">'
            f"<title>{escape(_tip(peak, spectrum.nucleus[-1]))}</title></rect>"
        )
        if peak.count and spectrum.nucleus == "1H" and (middle := (left + right) / 2) - labelled > 17:
            marks.append(f'<text x="{middle:.1f}" y="{_BASE - height - 4}">{peak.count:g}H</text>')
            labelled = middle
    ticks = "".join(
        f'<path d="M{x(tick)} {_BASE}v4"/><text x="{x(tick)}" y="{_BASE + 17}">{tick}</text>'
        for tick in range(low, high + 1, step * max(1, math.ceil((high - low) / step / 16)))
    )
    frequency = f"{spectrum.frequency:g} MHz" if spectrum.frequency else ""
    conditions = ", ".join(filter(None, [frequency, spectrum.solvent]))
    caption = escape(f"{title} NMR" + f" ({conditions})" * bool(conditions) + ", δ in ppm")
    return (
        f'<svg class="sticks" xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_BASE + 22}" role="img" '
        f'aria-label="{caption}"><text class="title" x="{_MARGIN}" y="12">{caption}</text>'
        f'<path d="M{_MARGIN} {_BASE}H{_WIDTH - _MARGIN}"/>{ticks}{"".join(marks)}</svg>'
    )


def _compound(text: str, product: Participant | None, records: Sequence[Spectrum | Measurement]) -> str:
    drawing = draw_molecule(product.smiles, 300, 220, 30, product.cxsmiles) if product and product.smiles else None
    drawn = [record for record in records if isinstance(record, Spectrum) and record.nucleus in _AXES and record.peaks]
    others = (phrase(text, [record.span]) for record in records if record not in drawn)
    listed = "".join(f"<li>{escape(shorten(words, 160))}</li>" for words in others)
    picture = drawing.svg() if drawing else '<div class="unknown">Structure not known</div>'
    return (
        f'<div class="data"><figure>{picture}</figure><div>{"".join(map(sticks_svg, drawn))}'
        f"<ul>{listed}</ul></div></div>"
    )


def data_html(document: Document, reaction: int) -> str:
    """Empty where the reaction has no spectrum."""
    by_compound: dict[int | None, list[Spectrum | Measurement]] = {}
    records: list[Spectrum | Measurement] = [*document.spectra, *document.measurements]
    for record in sorted(records, key=lambda found: found.span):
        if record.reaction == reaction:
            by_compound.setdefault(record.compound, []).append(record)
    products = document.reactions[reaction].playing("product")

    def product(number: int | None) -> Participant | None:
        names = () if number is None else document.compounds[number].names
        return next((row for row in products if " ".join(row.name.split()) in names), None)

    with_spectra = {n: own for n, own in by_compound.items() if any(isinstance(found, Spectrum) for found in own)}
    return "".join(_compound(document.text, product(number), records) for number, records in with_spectra.items())
