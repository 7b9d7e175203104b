"""The material flow as SVG: stages down a spine, with what each took in on its left."""

import re
from html import escape

from more_itertools import map_reduce

from engine.annotation.layout import read_layout
from engine.document import Mention, Reaction
from engine.render.common.palette import RELATIONS, SENSES, Sense
from engine.render.reaction.material_flow import Stage
from engine.render.reaction.operation_list import operations_html
from engine.spans import Span

_INPUT_WIDTH, _STAGE_LEFT, _STAGE_WIDTH, _WIDTH = 330, 380, 240, 670
_BOX, _INPUT_PITCH, _VESSEL_LINE, _GAP = 28, 34, 18, 34
# With its sign, the rest of its range, and its unit.
_NUMBER = re.compile(r"[-−]?\d[\d.,]{0,12}(?:[-–:]\d[\d.,]{0,12})?(?: ?[°%μµA-Za-z]{1,5}\b| ?%)?")
_CHARACTER = 6.6  # the usual width of one character at the diagram's type size


def _words(text: str, mention: Mention) -> str:
    return " ".join(" ".join(span.of(text) for span in mention.spans).split())


def _shortened(words: str, width: float) -> str:
    """Cut in the middle, since a name's end and its amounts say as much as its start, but never through a number."""
    room = int((width - 14) / _CHARACTER)
    if len(words) <= room:
        return words
    head, tail = room // 2, len(words) - room // 2 + 1
    for number in _NUMBER.finditer(words):
        head = number.start() if number.start() < head < number.end() else head
        if number.start() < tail < number.end():  # kept whole, at the head's expense
            head, tail = head - (tail - number.start()), number.start()
    head = next((number.start() for number in _NUMBER.finditer(words) if number.start() < head < number.end()), head)
    return f"{words[: max(head, 0)].rstrip()}…{words[tail:].lstrip()}"


def _node(text: str, mention: Mention, kind: str, left: float, middle: float, widest: int) -> str:
    words = _words(text, mention)
    label = _shortened(words, widest)
    return (
        f'<g class="node {kind}" data-quote="{mention.id}" data-start="{mention.spans[0].start}" '
        f'data-end="{mention.spans[-1].end}" tabindex="0" role="button" aria-label="{escape(words)}">'
        f"<title>{escape(words)}</title>"
        f'<rect x="{left}" y="{middle - _BOX / 2}" width="{widest}" height="{_BOX}" rx="7"/>'
        f'<text x="{left + widest / 2}" y="{middle}">{escape(label)}</text></g>'
    )


def _arrow(path: str, kind: Sense, tip: tuple[float, float], angle: int) -> str:
    words, drawn_as = SENSES[kind]
    return (
        f'<g class="arrow" color="{RELATIONS[drawn_as].colour}"><title>{words}</title><path d="{path}"/>'
        f'<polygon points="0,0 -8,-4 -8,4" transform="translate({tip[0]} {tip[1]}) rotate({angle})"/></g>'
    )


def _between_stages(start: float, end: float, kind: Sense, distance: int) -> str:
    if distance == 1:
        x, top, bottom = _STAGE_LEFT + 50, start + _BOX / 2, end - _BOX / 2
        words = f'<text class="aside" x="{x + 9}" y="{bottom - 17}">{SENSES[kind][0]}</text>'
        return _arrow(f"M{x} {top}V{bottom - 6}", kind, (x, bottom), 90) + words
    right = _STAGE_LEFT + _STAGE_WIDTH
    bulge = right + min(24 + 10 * abs(distance), 62)
    return _arrow(
        f"M{right} {start + 5}C{bulge} {start + 5} {bulge} {end - 5} {right + 6} {end - 5}", kind, (right, end - 5), 180
    )


def _diagram(text: str, stages: list[Stage]) -> str:
    middles, top = [], 2.0
    for stage in stages:
        height = max(len(stage.added) * _INPUT_PITCH, _BOX + _GAP + 2 * _VESSEL_LINE * bool(stage.vessel))
        middles.append(top + height / 2)
        top += height + 6
    arrows, nodes = [], []
    for position, (stage, middle) in enumerate(zip(stages, middles, strict=True)):
        for row, (mention, kind) in enumerate(stage.added):
            y = middle + (row - (len(stage.added) - 1) / 2) * _INPUT_PITCH
            bend = (_INPUT_WIDTH + _STAGE_LEFT) / 2
            path = f"M{_INPUT_WIDTH + 2} {y}C{bend} {y} {bend - 8} {middle} {_STAGE_LEFT - 6} {middle}"
            arrows.append(_arrow(path, kind, (_STAGE_LEFT, middle), 0))
            nodes.append(_node(text, mention, "input", 2, y, _INPUT_WIDTH))
        arrows += [_between_stages(middles[source], middle, kind, position - source) for source, kind in stage.follows]
        nodes.append(_node(text, stage.mention, "stage", _STAGE_LEFT, middle, _STAGE_WIDTH))
        if stage.vessel:
            words = re.sub(r"^(?:An?|The)\b", lambda article: article[0].lower(), _words(text, stage.vessel))
            nodes.append(
                f'<text class="aside vessel" x="{_STAGE_LEFT + 59}" y="{middle + _BOX / 2 + 12}">'
                f"<title>{escape(words)}</title>"
                f"in {escape(_shortened(words, _STAGE_WIDTH - 30))}</text>"
            )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {top}" role="group" aria-label="Material flow">'
        f"{''.join(arrows)}{''.join(nodes)}</svg>"
    )


def _quote(text: str, key: object, spans: tuple[Span, ...], sentences: list[Span]) -> str:
    whole = Span(spans[0].start, spans[-1].end)
    around = [whole, *(sentence for sentence in sentences if sentence.overlaps(whole))]
    position, end = min(span.start for span in around), max(span.end for span in around)
    pieces = []
    for span in spans:
        pieces.append(f"{escape(text[position : span.start])}<mark>{escape(span.of(text))}</mark>")
        position = span.end
    return f'<p data-quote="{key}" hidden>{"".join(pieces)}{escape(text[position:end])}</p>'


def _sentences(text: str, step: Span) -> list[Span]:
    # A line break in the user's text may be a hard wrap, so it ends no sentence here.
    unwrapped = step.of(text).replace("\r", " ").replace("\n", " ")
    return [span.shifted(step.start) for span in read_layout(unwrapped).sentences]


def flow_html(text: str, reaction: Reaction, stages: list[Stage]) -> str:
    """The operations beside the diagram, and the sentence of each, hidden until a script shows it."""
    sentences = [found for step in filter(None, (reaction.span, reaction.follows)) for found in _sentences(text, step)]
    mentions = {m.id: m for stage in stages for m in (stage.mention, *(mention for mention, _ in stage.added))}
    quotes = [_quote(text, mention.id, mention.spans, sentences) for mention in mentions.values()]
    quotes += [_quote(text, f"operation-{i}", (found.span,), sentences) for i, found in enumerate(reaction.operations)]
    kinds = dict.fromkeys(kind for stage in stages for _, kind in (*stage.added, *stage.follows))
    legend = "".join(
        f'<span><i style="color: {RELATIONS[drawn_as].colour}">→</i> {", ".join(words for words, _ in own)}</span>'
        for drawn_as, own in map_reduce(map(SENSES.__getitem__, kinds), lambda sense: sense[1]).items()
    )
    return (
        f'<div class="flow"><blockquote aria-live="polite">{"".join(quotes)}</blockquote>'
        f"{operations_html(reaction.operations)}{_diagram(text, stages) if stages else ''}</div>"
        f'<div class="legend">{legend}Select an operation or a box to see its sentence.</div>'
    )
