"""Linear sequences and series as HTML."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from html import escape
from pathlib import Path

from more_itertools import chunked
from msgspec.structs import replace

from engine.document import UNNAMED, Document, Participant, Reaction
from engine.linking.reagents import short_names
from engine.overview import Chain, Series, Step, find_chains, find_series, overall_yield, yield_of
from engine.reaction.compounds import identity
from engine.render.common.phrases import phrase, shorten
from engine.render.common.structure import draw_molecule
from engine.render.overview.links import Linker
from engine.render.reaction.scheme import conditions_html, name_html, outcome_words, scheme_html

_BOND_LENGTH = 21
_LONGEST_ON_AN_ARROW = 20  # past this, a known reagent goes by its abbreviation
_MOST_IN_A_GRID = 24

Block = tuple[int, Callable[[], str]]  # how many structures it has, and what draws it


@cache
def style() -> str:
    return Path(__file__).with_name("overview.css").read_text(encoding="utf-8")


def picture(smiles: str | None, cxsmiles: str | None, bond_length: int = _BOND_LENGTH) -> str:
    drawing = draw_molecule(smiles, bond_length=bond_length, cxsmiles=cxsmiles) if smiles else None
    return drawing.svg() if drawing else '<span class="unknown">Structure not known</span>'


def _yield(step: Step) -> str:
    if (percent := yield_of(step)) is None or not step.product:
        return ""
    is_stated = step.product.quantities.percent is not None
    remarks = [outcome_words(o).removeprefix(o.text * (o.kind == "yield")).strip() for o in step.product.outcomes]
    words = ", ".join(filter(None, [*remarks, "computed" * (not is_stated)]))
    return f"<strong>{percent:.{'3g' if is_stated else '0f'}}%</strong> <small>{escape(words)}</small>"


def _flag(reaction: Reaction) -> str:
    count = sum(not check.agrees for check in reaction.checks)
    return f' <em class="flagged">{count} finding{"s" * (count > 1)}</em>' if count else ""


def _compound(row: Participant | None, attributes: str, note: str = "", missing: str = UNNAMED) -> str:
    if row is None or row.name == UNNAMED:
        return f'<a class="compound" {attributes}><span class="unknown">{missing}</span><span>{note}</span></a>'
    title = f"<b>{escape(row.labels[0])}</b>" if row.labels else f"<small>{escape(shorten(row.name, 60))}</small>"
    return (
        f'<a class="compound" {attributes} title="{escape(row.name)}">{picture(row.smiles, row.cxsmiles)}'
        f"<span>{title}{', ' * bool(note)}{note}</span></a>"
    )


def _short_name(row: Participant) -> str:
    if row.labels:
        return f"<b>{escape(row.labels[0])}</b>"
    is_long = len(row.name) > _LONGEST_ON_AN_ARROW
    return name_html(replace(row, name=(is_long and short_names().get(row.smiles or "")) or shorten(row.name, 44)))


def _arrow(step: Step, main: Participant | None, link: Linker) -> str:
    reaction = step.reaction
    others = [
        row
        for row in reaction.participants
        if row.role != "product"
        and row is not main
        and not (main and identity(row) and identity(row) == identity(main))
    ]
    above = dict.fromkeys(_short_name(row) for row in others if row.role != "solvent")
    solvents = ", ".join(dict.fromkeys(_short_name(row) for row in others if row.role == "solvent"))
    below = "<br>".join(filter(None, [solvents, conditions_html(reaction), _yield(step) + _flag(reaction)]))
    return (
        f'<a class="over-arrow" {link("reaction", reaction.span.start)}><span class="above">{", ".join(above)}</span>'
        f'<span class="shaft"></span><span class="below">{below}</span></a>'
    )


def chain_html(chain: Chain, link: Linker) -> str:
    def compound(row: Participant | None, reaction: Reaction, missing: str) -> str:
        return _compound(row, link("read", (row.span if row else reaction.span).start), missing=missing)

    pieces, main = [compound(chain.start, chain.steps[0].reaction, "Reactant not named")], chain.start
    for step in chain.steps:
        made = compound(step.product, step.reaction, "Failed: no product" if step.reaction.failed else UNNAMED)
        pieces.append(f'<div class="leg">{_arrow(step, main, link)}{made}</div>')
        main = step.product
    overall = overall_yield(chain.steps)
    summary = (
        "the overall yield is not known" if overall is None else f"{overall:.{0 if overall >= 10 else 1}f}% overall"
    )
    heading = f"<h4>{len(chain.steps)} steps, {summary}</h4>" * (len(chain.steps) > 1)
    return f'<section class="route">{heading}<div class="chain">{"".join(pieces)}</div></section>'


def series_html(text: str, series: Series, shown: list[Reaction], link: Linker) -> str:
    def member(reaction: Reaction) -> Iterator[str]:
        rows: list[Participant | None] = [*reaction.playing("product")]
        for row in rows or [None]:
            note = _yield(Step(reaction, row)) + _flag(reaction)
            missing = "Failed: no product" if reaction.failed else UNNAMED
            yield _compound(row, link("reaction", reaction.span.start), note, missing)

    span = series.procedure.span
    opening = shorten(phrase(text, [span._replace(end=min(span.end, span.start + 200))]), 70)
    heading = f"<a {link('read', span.start)}>{escape(opening)}</a> <small>{len(series.members)} entries</small>"
    grid = "".join(piece for reaction in shown for piece in member(reaction))
    return (
        f'<section class="route"><h4>{heading}</h4>{scheme_html(series.procedure)}'
        f'<div class="series">{grid}</div></section>'
    )


def route_blocks(document: Document, link: Linker) -> list[Block]:
    """Sequences, then series, then single steps. Nothing is drawn until it is asked for."""
    chains = find_chains(document)
    blocks: list[Block] = [(len(chain.steps) + 1, partial(chain_html, chain, link)) for chain in chains]
    grids: list[Block] = [
        (len(shown) + 2, partial(series_html, document.text, series, shown, link))
        for series in find_series(document)
        for shown in chunked(series.members, _MOST_IN_A_GRID)
    ]
    return [*(block for block in blocks if block[0] > 2), *grids, *(block for block in blocks if block[0] <= 2)]
