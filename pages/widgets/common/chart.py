"""Shows a Plotly chart, with one tool: download as SVG."""

from collections.abc import Callable

import plotly.graph_objects as go
import streamlit as st


def show_chart(figure: go.Figure, *, key: str, on_select: Callable[[], None] | None = None) -> None:
    config = {
        "displaylogo": False,
        "modeBarButtons": [["toImage"]],
        "toImageButtonOptions": {"format": "svg", "filename": key},
    }
    st.plotly_chart(figure, key=key, config=config, on_select=on_select or "ignore")
