"""The Anaphora page: what each phrase refers to, and how the material flows."""

from functools import partial

import streamlit as st

from engine.document import Document, Edge
from engine.render.arcs.arcs import Worded, edges_in, worded
from engine.render.common.palette import RELATIONS
from engine.render.report import brat, html_report
from pages.widgets.anaphora.corrections import show_corrections
from pages.widgets.common import state
from pages.widgets.common.arcs import show_arcs
from pages.widgets.common.escaping import escape
from pages.widgets.common.header import page_header
from pages.widgets.common.markup import show_markup

_FILTER_WORDS = {name: style.words for name, style in RELATIONS.items()} | {"contained": "holds, covers, dissolves"}


def filter_edges(edges: dict[Edge, Worded]) -> list[Edge]:
    """Draws the filters, which are also the key to the colours, and gives the edges that pass them."""
    hues = "".join(f".st-key-show_{name} {{ --hue: {relation.colour}; }}" for name, relation in RELATIONS.items())
    st.html(f"<style>{hues}</style>")
    row = st.container(horizontal=True, vertical_alignment="center")
    boxes = row.container(horizontal=True, key="link_filters")
    shown = {
        name
        for name, relation in RELATIONS.items()
        if boxes.checkbox(
            _FILTER_WORDS.get(name, relation.words), value=True, key=f"show_{name}", persist_state="session"
        )
    }
    least = row.selectbox(
        "Confidence",
        (0, 60, 70, 80, 90, 95, 99),
        format_func=lambda percent: f"At least {percent}%" if percent else "Any confidence",
        key="least_confidence",
        persist_state="session",
        label_visibility="collapsed",
        width=160,
    )
    return [edge for edge, how in edges.items() if how.drawn_as in shown and 100 * edge.score >= least]


@st.fragment
def show_links(document: Document) -> None:
    procedure, stem = state.current_procedure(document), brat.stem_of(document)
    found = worded(document, procedure, edges_in(document, procedure))
    edges = filter_edges(found)
    picture = st.container()
    show_corrections(document, procedure, found)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.subheader(f"{len(edges)} of {len(found)} links" if found else "No links were found", anchor=False)
        st.caption(escape(f"Found by the {document.anaphora} resolver."), width="content")
        save_as = f"{stem}.svg" if st.button("Download SVG") else None
        st.download_button(
            "Download brat files (whole text, unfiltered)",
            lambda: brat.archive(document),
            f"{stem}.zip",
            on_click="ignore",
        )
    with picture:
        leave = partial(state.go_to, document)
        show_arcs(document, procedure, edges, key="anaphora_arcs", sections=True, save_as=save_as, on_exit=leave)
    if edges:
        table = html_report.relations_table(document, procedure, edges)
        show_markup(table, key="relations", css=html_report.style())


if analysis := page_header("Anaphora", "Point at a phrase for its links; click it for all that leads to it."):
    show_links(analysis)
