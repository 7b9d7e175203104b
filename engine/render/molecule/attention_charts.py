"""The Molecule page's charts: the attention matrix, the parts of a score, and scores before and after an edit."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import plotly.graph_objects as go

from engine.render.common import charts, palette
from engine.render.molecule.attention_figure import AGAINST
from engine.render.molecule.attention_view import AttentionView

if TYPE_CHECKING:
    from engine.entity_typing.explanation import Change, Explanation, Part

_PARTS: dict[Part, str] = {
    "mention": "The name",
    "context": "The words around it",
    "graph": "The structure",
    "description": "The description",
}
_MOST_TICKS = 60


def heatmap(view: AttentionView) -> go.Figure:
    words, atoms = [charts.label(word) for word in view.names["word"]], view.names["atom"]
    arrow = "→" if view.direction == "word_to_atom" else "←"
    rows = min(max(len(atoms), 5), _MOST_TICKS)
    trace = go.Heatmap(
        z=view.weights.T.round(4),
        zmin=0,
        zmax=1,
        text=[[f"{word} {arrow} {atom}" for word in words] for atom in atoms],
        hovertemplate="%{text}: %{z:.1%}<extra></extra>",
        colorscale=[[share**2, charts.tint(palette.ATTENTION, max(share, 0.03))] for share in (0, 0.25, 0.5, 0.75, 1)],
        colorbar={
            "tickformat": ".0%",
            "thickness": 10,
            "outlinewidth": 0,
            "lenmode": "pixels",
            "len": min(200, 18 * rows),
            "y": 1,
            "yanchor": "top",
        },
        xgap=1,
        ygap=1,
    )
    figure = charts.figure(140 + 18 * rows, trace)
    # Numbered axes, since Plotly would merge the columns of a word that comes twice.
    for axis, names in ((figure.layout.xaxis, words), (figure.layout.yaxis, atoms)):
        step = -(-len(names) // _MOST_TICKS)
        axis.update(tickvals=list(range(0, len(names), step)), ticktext=names[::step], showgrid=False, zeroline=False)
    return figure.update_xaxes(side="top", tickangle=-50)


def parts_chart(explanation: Explanation) -> go.Figure:
    points = [100 * explanation.parts.get(part, 0) for part in _PARTS]
    trace = go.Bar(
        y=list(_PARTS.values()),
        x=points,
        orientation="h",
        marker_color=[AGAINST if value < 0 else palette.ATTENTION for value in points],
        text=[
            f"{round(value):+d}" if part in explanation.parts else "not read"
            for part, value in zip(_PARTS, points, strict=True)
        ],
        textposition="outside",
        cliponaxis=False,
        hoverinfo="skip",
    )
    reach = [min(0, *points) * 1.1 - 10 * (min(points) < 0), max(20, *points) * 1.15]
    return charts.figure(90 + 44 * len(points), trace).update_xaxes(title="Percentage points added", range=reach)


def changes_chart(changes: Sequence[Change], *, edited: bool) -> go.Figure:
    series = {"Before": ([change.before for change in changes], charts.THEIRS)}
    if edited:
        series["After"] = ([change.after for change in changes], charts.OURS)
    names = [charts.label(palette.type_name(change.type_id)) for change in changes]
    traces = (
        go.Bar(name=name, y=names, x=scores, orientation="h", marker_color=colour, texttemplate="%{x:.0%}")
        for name, (scores, colour) in series.items()
    )
    figure = charts.figure(90 + 46 * len(changes), *traces).update_layout(showlegend=True)
    figure.update_traces(textposition="outside", cliponaxis=False, hoverinfo="skip")
    return figure.update_xaxes(range=[0, 1.12], tickformat=".0%", title="The model's score")
