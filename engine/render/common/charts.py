"""What the Plotly charts share."""

from html import escape

import plotly.graph_objects as go

OURS = "#3d93d1"
THEIRS = "#9aa2ad"


def label(text: str) -> str:
    """Plotly reads tags and links in labels, `%{...}` in hover text, and TeX between dollars."""
    return escape(text, quote=False).replace("%{", "%&#123;").replace("$", "&#36;")


def tint(colour: str, opacity: float) -> str:
    """A `#rrggbb` colour made translucent, so that it suits either theme."""
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def figure(height: int, *traces: go.Bar | go.Heatmap | go.Sunburst) -> go.Figure:
    layout = {
        "height": height,
        "margin": {"l": 0, "r": 10, "t": 10, "b": 10},
        "font": {"size": 14},
        "legend": {"orientation": "h", "yanchor": "bottom", "y": 1, "x": 0, "font": {"size": 13}},
        "xaxis": {"automargin": True, "fixedrange": True, "tickfont": {"size": 13}},
        "yaxis": {"automargin": True, "fixedrange": True, "tickfont": {"size": 13}, "autorange": "reversed"},
    }
    return go.Figure(list(traces), layout)
