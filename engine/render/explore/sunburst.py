"""The tree of types as a sunburst."""

import textwrap
from collections.abc import Mapping

import plotly.graph_objects as go

from engine.entity_typing.ontology import TYPES
from engine.render.common import charts, palette

# Nearly every path starts with these, and their rings would leave no room for the names.
_TRUNK = ("Organic_Chemistry", "Organic_Compounds")


def _branch(type_id: str) -> str:
    steps = [step for step in TYPES[type_id].parent.split("/") if step not in _TRUNK]
    return (steps[-1] if steps else "Organic_Compounds").replace("_", " ").capitalize()


def sunburst(counts: Mapping[str, int]) -> go.Figure:
    """Every type has the same angle. Those that were counted have full colour, and their count."""
    sectors = [
        {
            "ids": branch,
            "labels": branch.removesuffix(" compounds").removesuffix(" chemistry"),
            "parents": "",
            "colors": charts.tint(palette.UNTYPED, 0.22),
            "hovertext": branch,
        }
        for branch in dict.fromkeys(map(_branch, TYPES))
    ]
    for type_id, entry in TYPES.items():
        count = counts.get(type_id, 0)
        sectors.append(
            {
                "ids": type_id,
                "labels": f"<b>{entry.name} · {count}</b>" if count else entry.name,
                "parents": _branch(type_id),
                "colors": charts.tint(palette.type_colour(type_id), 0.62 if count else 0.16),
                "hovertext": "<br>".join([f"<b>{entry.name}</b>", *textwrap.wrap(entry.definition, 45)]),
            }
        )
    columns = {key: [sector[key] for sector in sectors] for key in sectors[0]}
    marker = {"colors": columns.pop("colors"), "line": {"width": 1, "color": charts.tint(palette.UNTYPED, 0.35)}}
    trace = go.Sunburst(
        **columns, marker=marker, hoverinfo="text", insidetextorientation="radial", leaf={"opacity": 1}, sort=False
    )
    return charts.figure(680, trace)
