"""The Read page: the text with its chemicals and links, beside the card of one chemical."""

from functools import partial

import streamlit as st

from engine.document import Document
from engine.render.arcs.arcs import edges_in
from engine.render.report import html_report
from engine.render.report.brat import stem_of
from engine.serialization import to_json
from pages.widgets.common import state
from pages.widgets.common.arcs import Picking, show_arcs
from pages.widgets.common.header import page_header
from pages.widgets.read.card import show_card
from pages.widgets.read.corrections import add_chemicals, show_corrections


@st.fragment
def show_reading(document: Document) -> None:
    procedure, chemical = state.current_procedure(document), state.selected_chemical(document)
    text_side, card_side = st.container(key="reading").columns([5, 2], gap="medium")
    with text_side:
        picture = st.container()
        with st.container(horizontal=True, vertical_alignment="center"):
            links = st.toggle("Show links", value=True, key="show_links", persist_state="session", width="stretch")
            stem = stem_of(document)
            st.download_button("Save the analysis", lambda: to_json(document), f"{stem}.json", on_click="ignore")
            st.download_button(
                "Save a report", lambda: html_report.report([document]), f"{stem}.html", on_click="ignore"
            )
    with picture:
        picking = Picking(chemical.span if chemical else None, state.select_chemical)
        edges = edges_in(document, procedure) if links else []
        leave = partial(state.go_to, document) if links else None
        if marked := show_arcs(document, procedure, edges, key="read_arcs", picking=picking, on_exit=leave):
            add_chemicals(marked)
    with card_side:
        show_corrections(document, chemical)
        if chemical:
            show_card(document, chemical)
        else:
            st.info("No chemicals were found in this text.")


if analysis := page_header("Read", "Click a chemical for its structure and types.", text_box=True):
    show_reading(analysis)
