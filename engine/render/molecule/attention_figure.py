"""A structure beside its description, with both shaded, as one SVG that stands alone."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

from engine.render.common.palette import ATTENTION
from engine.render.common.structure import draw_molecule
from engine.spans import Span

AGAINST = "#3d93d1"
STRONGEST = 0.75  # the opacity of a weight of one
_WIDTH, _DRAWING, _MARGIN, _TOP, _LINE, _FONT = 780, (380, 300), 16, 44, 29, 17
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
# An SVG cannot measure its text, so each run is stretched to a width guessed from these shares of an em.
_ADVANCES = {
    **dict.fromkeys("iljI.,;:'|!", 0.24),
    **dict.fromkeys("ftr()[]{}-/", 0.32),
    **dict.fromkeys("mwMW%", 0.83),
}


class Shades(NamedTuple):
    """From -1 to 1 for each atom and word. `ends` label the scale, and `focus` is an atom or word to outline."""

    atoms: Sequence[float]
    words: Sequence[float]
    caption: str
    ends: tuple[str, str]
    signed: bool = False
    focus: tuple[str, int] | None = None


def shades_of(weights: Iterable[float]) -> list[float]:
    """One scale for every picture, so that a word which looks at nothing lights nothing. The square root keeps a ring,
    whose six atoms share the weight, in sight."""
    return [min(1.0, float(weight)) ** 0.5 for weight in weights]


def segments(description: str, words: Sequence[Span]) -> list[tuple[str, int | None]]:
    """The description as far as it was read, in pieces: words with their numbers, and what lies between."""
    pieces: list[tuple[str, int | None]] = []
    position = 0
    for number, word in enumerate(words):
        pieces += [(_gap(description[position : word.start]), None), (word.of(description), number)]
        position = word.end
    rest = description[position:]
    pieces.append((" …" if any(map(str.isalnum, rest)) else _gap(rest), None))
    return [piece for piece in pieces if piece[0]]


def _gap(between: str) -> str:
    tidy = re.sub(r"\s+", " ", between)
    return tidy if len(tidy) <= 12 else " … "


def _xml(text: str) -> str:
    return escape(_NOT_XML.sub(" ", text))


def _advance(text: str) -> float:
    return _FONT * sum(_ADVANCES.get(each, 0.68 if each.isupper() else 0.55) for each in text)


def _paint(kind: str, number: int, shade: float, shades: Shades) -> str:
    outline = "currentColor" if shades.focus == (kind, number) else "none"
    colour = AGAINST if shade < 0 else ATTENTION
    return f'data-{kind}="{number}" fill="{colour}" fill-opacity="{STRONGEST * abs(shade):.2f}" stroke="{outline}"'


def _paragraph(pieces: Sequence[tuple[str, int | None]], shades: Shades, left: float) -> tuple[str, float]:
    """The markup and its height."""
    marks, x, y = [], left, 0
    for piece, number in pieces:
        for run in re.findall(r" |[^ ]+", piece):
            width = min(_advance(run), _WIDTH - _MARGIN - left) if run != " " else 0.36 * _FONT
            if number is not None and x + width > _WIDTH - _MARGIN:
                x, y = left, y + _LINE
            if number is not None:
                box = f'x="{x - 0.5:.1f}" y="{y}" width="{width + 1:.1f}" height="{_LINE - 4}" rx="4"'
                marks.append(f"<rect {box} {_paint('word', number, shades.words[number], shades)}/>")
            if run != " ":
                place = f'x="{x:.1f}" y="{y + _FONT + 1}" textLength="{width:.1f}" lengthAdjust="spacingAndGlyphs"'
                marks.append(f"<text {place}>{_xml(run)}</text>")
            x += width
    return "".join(marks), y + _LINE


def _scale(shades: Shades, y: float) -> str:
    steps = [step / 10 for step in range(-10, 11, 2)] if shades.signed else shades_of(step / 10 for step in range(11))
    left = _WIDTH / 2 - 8 * len(steps)
    cells = "".join(
        f'<rect x="{left + 16 * at}" y="{y - 10}" width="16" height="10" fill="{AGAINST if step < 0 else ATTENTION}" '
        f'fill-opacity="{STRONGEST * abs(step):.2f}"/>'
        for at, step in enumerate(steps)
    )
    low, high = map(_xml, shades.ends)
    return (
        f'<g font-size="14">{cells}<text x="{left - 8}" y="{y}" text-anchor="end">{low}</text>'
        f'<text x="{_WIDTH - left + 8}" y="{y}">{high}</text></g>'
    )


def figure(
    smiles: str | None,
    description: str,
    words: Sequence[Span],
    shades: Shades,
    *,
    inline: bool = False,
    cxsmiles: str | None = None,
) -> str:
    """Black on white, unless it is to be shown `inline` in a page's own colours."""
    drawing = draw_molecule(smiles, *_DRAWING, 40, cxsmiles) if smiles and shades.atoms else None
    left = _DRAWING[0] + 2 * _MARGIN if drawing else _MARGIN
    paragraph, text_height = _paragraph(segments(description, words) if words else [], shades, left)
    body_height = max(text_height, drawing.height if drawing else 0)
    height = _TOP + body_height + 44
    structure = ""
    if drawing:
        discs = "".join(
            f'<circle cx="{x}" cy="{y}" r="{drawing.radius}" {_paint("atom", atom, shades.atoms[atom], shades)}/>'
            for atom, (x, y) in enumerate(drawing.atoms)
        )
        place = f'x="{_MARGIN if words else (_WIDTH - drawing.width) / 2}" y="{_TOP}"'
        size = f'width="{drawing.width}" height="{drawing.height}" viewBox="0 0 {drawing.width} {drawing.height}"'
        # In one colour, since a red O is lost on an orange disc.
        structure = f"<svg {place} {size}>{discs}{re.sub('#[0-9A-F]{6}', 'currentColor', drawing.body)}</svg>"
    paper = ">" if inline else ' color="#1d232b"><rect width="100%" height="100%" fill="#fff"/>'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{height}" viewBox="0 0 {_WIDTH} {height}" '
        f'font-family="Helvetica, Arial, sans-serif" font-size="{_FONT}" fill="currentColor"{paper}'
        f'<text data-caption="" x="{_MARGIN}" y="26" font-weight="bold">{_xml(shades.caption)}</text>{structure}'
        f'<g transform="translate(0 {_TOP + (body_height - text_height) / 2})">{paragraph}</g>'
        f"{_scale(shades, height - 14)}</svg>"
    )
