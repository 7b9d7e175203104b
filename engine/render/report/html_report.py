"""Analyses as HTML: the table of relations, and a report in one file that loads nothing."""

import json
import zlib
from base64 import b64encode
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from hashlib import sha256
from html import escape
from itertools import count
from pathlib import Path

from more_itertools import chunked

from engine.audit.findings import findings
from engine.document import Document, Edge, Failure
from engine.overview import find_made
from engine.render.arcs import arcs
from engine.render.arcs.exits import Exit, find_exits
from engine.render.audit.checks import flags_html
from engine.render.card.chemical_card import SOURCES, caveats, why_no_structure
from engine.render.common import palette
from engine.render.common.procedures import by_procedure
from engine.render.common.structure import draw_molecule
from engine.render.overview import routes, tables
from engine.render.overview.links import Page
from engine.render.reaction.scheme import reaction_style, scheme_html, source_html
from engine.spans import Span

_OPEN_PIECES = 60  # later ones are kept compressed until they are scrolled to
_ROWS_A_PIECE = 25
_DRAW_ALL = '<button id="draw-all" hidden>Draw everything, before printing</button>'


@cache
def style() -> str:
    """For the card, the table of relations and the report."""
    return Path(__file__).with_suffix(".css").read_text(encoding="utf-8")


def relations_table(document: Document, procedure: Span, edges: Sequence[Edge]) -> str:
    """Each row reads as a sentence."""
    by_rule = all(edge.rule or edge.corrected for edge in edges)
    rows = []
    in_order = sorted(edges, key=lambda edge: (edge.anaphor, edge.antecedent))
    for edge, how in arcs.worded(document, procedure, in_order).items():
        formal = palette.RELATIONS[edge.type].formal
        before, after = map(escape, arcs.ends_in_reading_order(document.text, edge))
        rows.append(
            f'<tr><td>{before}</td><td class="relation" style="--hue:{how.colour}" title="{formal}">'
            f"{how.words}</td><td>{after}</td><td>{escape(arcs.grounds_for(edge))}</td></tr>"
        )
    headings = "".join(f"<th>{word}</th>" for word in ("Phrase", "Link", "Phrase", "Rule" if by_rule else "Confidence"))
    return f'<table class="relations"><thead><tr>{headings}</tr></thead><tbody>{"".join(rows)}</tbody></table>'


def page(title: str, body: str, styles: str, script: str = "") -> str:
    """Its content security policy lets only its own script run."""
    digest = b64encode(sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    return (
        '<!doctype html>\n<html lang="en" class="report"><head><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
        f'<meta name="viewport" content="width=device-width, initial-scale=1"><title>{title}</title>'
        f"<style>{styles}</style></head><body>{body}<script>{script}</script></body></html>\n"
    )


def report(documents: Iterable[Document | Failure]) -> str:
    packer = _Packer()
    body = "".join(_document(document, number, packer) for number, document in enumerate(documents, 1))
    script = arcs.script() + Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    return page("ChemLens report", _DRAW_ALL + body, arcs.style() + style() + reaction_style() + routes.style(), script)


class _Packer:
    """Keeps a long report small and quick to open. What stands in for a piece can still be read and searched."""

    def __init__(self) -> None:
        self._count = count()

    def __call__(self, markup: str, text: str = "") -> str:
        if next(self._count) < _OPEN_PIECES:
            return markup
        return f'<div data-packed="{b64encode(zlib.compress(markup.encode())).decode()}">{escape(text)}</div>'


def _overview(document: Document, number: int, packer: _Packer) -> str:
    def link(_: Page, offset: int) -> str:
        index = bisect_right(document.procedures, offset, key=lambda procedure: procedure.start)
        return f'href="#at-{number}-{max(0, index - 1)}"'

    rows = chunked(find_made(document), _ROWS_A_PIECE)
    found = chunked(findings(document), _ROWS_A_PIECE)
    parts = {
        "Findings": [tables.findings_html(document, some, link) for some in found],
        "Routes": [draw() for _, draw in routes.route_blocks(document, link)],
        "Compounds": [tables.compounds_html(some, link, has_molecule_page=False) for some in rows],
    }
    shown = "".join(f"<h2>{title}</h2>{''.join(map(packer, pieces))}" for title, pieces in parts.items() if pieces)
    return shown and f"{shown}<h2>The text</h2>"


def _document(document: Document | Failure, number: int, packer: _Packer) -> str:
    title = f"<h1>{escape(document.id or f'Text {number}')}</h1>"
    if isinstance(document, Failure):
        return f'<section>{title}<p class="caveat">{escape(document.error)}</p></section>'
    warnings = "".join(f'<p class="caveat">{escape(warning)}</p>' for warning in document.warnings)
    overview = _overview(document, number, packer) if len(document.reactions) > 1 else ""
    exits = defaultdict(list)
    for one in find_exits(document, Span(0, len(document.text))):
        exits[bisect_right(document.procedures, one.place.start, key=lambda part: part.start) - 1].append(one)
    parts = "".join(
        f'<div id="at-{number}-{index}">{packer(_procedure(own, span, exits[index]), span.of(document.text))}</div>'
        for index, (own, span) in enumerate(by_procedure(document))
    )
    models = escape(f"Read by ChemLens; typing model {document.typing}, anaphora resolver {document.anaphora}.")
    return f"<section>{title}{warnings}{overview}{parts}<footer>{models}</footer></section>"


def _procedure(document: Document, procedure: Span, exits: Sequence[Exit]) -> str:
    edges = arcs.edges_in(document, procedure)
    scene = json.dumps(
        arcs.scene(document, procedure, edges, captions=True, sections=True, exits=exits), ensure_ascii=False
    )
    schemes = "".join(
        f'<div class="step">{scheme_html(step)}{source_html(document.text, step)}'
        f"{flags_html(document.text, step)}</div>"
        for step in document.reactions
    )
    table = f"<details><summary>Links as a table</summary>{relations_table(document, procedure, edges)}</details>"
    return (
        f'<div class="arcs-view" data-scene="{escape(scene)}"><p>{escape(procedure.of(document.text))}</p></div>'
        f"{schemes}{_compounds(document)}{table if edges else ''}"
    )


def _compounds(document: Document) -> str:
    tiles: dict[tuple[str, str | None], str] = {}
    for chemical in document.chemicals:
        identity = (chemical.name.casefold(), chemical.smiles)
        if identity in tiles:
            continue
        drawing = (
            draw_molecule(chemical.smiles, 220, 130, bond_length=28, cxsmiles=chemical.cxsmiles)
            if chemical.smiles
            else None
        )
        types = (
            palette.type_name(type_id) + ("" if type_id in chemical.confirmed else " (predicted)")
            for type_id in chemical.types
        )
        source = [f"From {SOURCES[chemical.source]}."] if chemical.source else []
        picture = drawing.svg() if drawing else f'<p class="absent">{why_no_structure(chemical)}</p>'
        tiles[identity] = (
            f'<li style="--hue:{palette.type_colour(palette.leading_type(chemical))}">{picture}'
            f"<b>{escape(chemical.text)}</b><span>{escape(' · '.join(types))}</span>"
            f"<small>{escape(' '.join(source + caveats(chemical)))}</small></li>"
        )
    return f'<ul class="compounds">{"".join(tiles.values())}</ul>'
