"""Tables that set typing variants beside each other, and a model's errors beside the labels."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from html import escape
from pathlib import Path
from typing import NamedTuple

from engine.chemistry.groups import has_group
from engine.chemistry.molecules import parse
from engine.document import Chemical
from engine.entity_typing.ontology import INORGANIC, TYPES
from engine.entity_typing.structure_rules import proven_types
from engine.evaluation.typing_records import MentionResult
from engine.render.common import palette, tiles
from engine.render.common.phrases import shorten


class Run(NamedTuple):
    """What one variant made of the chemicals."""

    chemicals: Sequence[Chemical]
    seconds: float


Row = tuple[Chemical, ...]  # one mention, as each variant typed it


@cache
def style() -> str:
    return tiles.style() + Path(__file__).with_suffix(".css").read_text(encoding="utf-8")


def disagree(row: Row) -> bool:
    return len({frozenset(chemical.predicted) for chemical in row}) > 1


def grid_rows(runs: Iterable[Run]) -> list[Row]:
    """Disagreements first. A name comes again only where it was typed differently."""
    distinct: dict[object, Row] = {}
    for row in zip(*(run.chemicals for run in runs), strict=True):
        distinct.setdefault((row[0].text, row[0].smiles, *(frozenset(each.predicted) for each in row)), row)
    return sorted(distinct.values(), key=lambda row: not disagree(row))


def _type_label(type_id: str) -> str:
    return f'<i style="background:{palette.type_colour(type_id)}"></i>{escape(palette.type_name(type_id))}'


def _verdict(smiles: str | None, type_id: str) -> str:
    if not smiles or not TYPES[type_id].group:
        return '<td class="quiet">cannot say</td>'
    proven, molecule = proven_types(smiles), parse(smiles)
    if type_id in proven:
        return "<td>yes</td>"
    # A catch-all gives way to any narrower type, but is still true.
    is_true = molecule and INORGANIC not in proven and has_group(molecule, TYPES[type_id].group)
    return "<td>yes, under a narrower type</td>" if is_true else '<td class="denied">no</td>'


def _probability(chemical: Chemical, type_id: str) -> str:
    score = chemical.scores.get(type_id)
    figure = "&lt;5%" if score is None else f"{score:.0%}"
    if type_id in chemical.predicted:
        return f'<td><b class="given" style="--hue:{palette.type_colour(type_id)}">{figure}</b></td>'
    return f'<td class="quiet">{figure}</td>'


def _mention(text: str, row: Row) -> str:
    first = row[0]
    types = list(dict.fromkeys(type_id for chemical in row for type_id in chemical.predicted))
    proven = ", ".join(map(palette.type_name, proven_types(first.smiles))) if first.smiles else None
    structure = f"Structure: {proven}" if proven else "No single structure"
    head = (
        f'<th rowspan="{len(types)}">{escape(shorten(first.text, 120))} '
        f'<a href="#" data-pick="{first.start}">Why this type?</a>'
        f"<small>{tiles.in_context(text, first.span)}</small><small>{structure}</small></th>"
    )
    lines = (
        f'<tr>{head * (number == 0)}<td class="type">{_type_label(type_id)}</td>{_verdict(first.smiles, type_id)}'
        f"{''.join(_probability(chemical, type_id) for chemical in row)}</tr>"
        for number, type_id in enumerate(types)
    )
    return f"<tbody>{''.join(lines)}</tbody>"


def variant_grid(text: str, runs: Mapping[str, Run]) -> str:
    rows = grid_rows(runs.values())
    heads = "".join(f"<th>{escape(name)}<small>{1000 * run.seconds:,.0f} ms</small></th>" for name, run in runs.items())
    parts = [f'<thead><tr><th>Mention</th><th class="type">Type</th><th>Structure says</th>{heads}</tr></thead>']
    for title, differs in (("The models disagree", True), ("The models agree", False)):
        group = [row for row in rows if disagree(row) == differs]
        if group and len(runs) > 1:
            parts.append(
                f'<tbody><tr><th class="group" colspan="{3 + len(runs)}">{title}: {len(group)}</th></tr></tbody>'
            )
        parts += (_mention(text, row) for row in group)
    return f'<div class="scrolls"><table>{"".join(parts)}</table></div>'


def _types(types: frozenset[str], others: frozenset[str], fault: str) -> str:
    lines = (
        f"<div>{_type_label(type_id)}" + f' <span class="denied">{fault}</span>' * (type_id not in others) + "</div>"
        for type_id in sorted(types)
    )
    return f'<td class="type">{"".join(lines)}</td>'


def typing_errors(results: Iterable[MentionResult]) -> str:
    rows = "".join(
        f'<tbody><tr><td class="type passage-text">{tiles.in_context(result.text, result.chemical.span)}</td>'
        f"{_types(result.gold, result.predicted, 'missed')}"
        f"{_types(result.predicted, result.gold, 'extra')}</tr></tbody>"
        for result in results
    )
    head = '<thead><tr><th>Mention</th><th class="type">Labelled</th><th class="type">Predicted</th></tr></thead>'
    return f'<div class="scrolls"><table>{head}{rows}</table></div>'
