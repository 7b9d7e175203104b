"""The tabs of the Document page."""

import re
from collections.abc import Callable
from typing import Any, get_args

import streamlit as st
from more_itertools import constrained_batches

from engine.audit.findings import findings
from engine.chemistry.molecules import parse
from engine.chemistry.substructure import matcher
from engine.document import Document
from engine.errors import ChemLensError
from engine.overview import Made, find_made, yield_of
from engine.render.overview import routes, tables
from engine.render.overview.links import Page
from engine.render.reaction.scheme import reaction_style
from engine.render.report.findings_report import tally
from engine.text.cleaning import clean
from pages.widgets.common import state
from pages.widgets.common.escaping import show_error
from pages.widgets.common.paging import page_of
from pages.widgets.common.picker import show_picker
from pages.widgets.common.tabs import open_tab
from pages.widgets.document.downloads import show_downloads

_PAGES = get_args(Page)
_STRUCTURES_A_PAGE, _ROWS_A_PAGE = 32, 20
_STYLE = reaction_style() + routes.style()
_NUMBER = re.compile(r"\d+")
_ORDERS: dict[str, Callable[[Made], Any]] = {
    "Place in the text": lambda made: made.compound.span,
    "Label": lambda made: [_NUMBER.sub(lambda n: n[0].zfill(9), label) for label in made.compound.labels] or ["~"],
    "Name": lambda made: max(made.compound.names, key=len).casefold(),
    "Highest yield": lambda made: -((made.step and yield_of(made.step)) or 0),
    "Most findings": lambda made: -sum(not check.agrees for check in tables.checks_of(made)),
}


def _link(page: Page, offset: int) -> str:
    return f'href="#" data-pick="{offset * len(_PAGES) + _PAGES.index(page)}"'


def _show(document: Document, count: int, size: int, draw: Callable[[range], str], key: str) -> None:
    """One page of a list. A click on it opens that place."""
    slot = st.container()
    shown = page_of(count, size, f"{key}_{count}")
    with slot:
        picked = show_picker(draw(shown), key=key, css=_STYLE)
    if picked is not None:
        offset, page = divmod(picked, len(_PAGES))
        state.turn_to(document, offset)
        st.switch_page(f"pages/{_PAGES[page]}.py")


def _show_routes(document: Document) -> None:
    blocks = routes.route_blocks(document, _link)
    pages = list(constrained_batches(blocks, _STRUCTURES_A_PAGE, get_len=lambda block: block[0], strict=False))
    if not pages:
        st.info("No reaction with its inputs was found in this text.")
        return
    _show(document, len(pages), 1, lambda shown: "".join(draw() for _, draw in pages[shown.start]), "routes")


def _matching(rows: list[Made], words: str, smarts: str) -> list[Made]:
    words = clean(words).text.strip().casefold()
    labelled = [made for made in rows if words in map(str.casefold, made.compound.labels)]
    rows = labelled or [
        made for made in rows if any(words in text.casefold() for text in (*made.compound.names, *made.compound.labels))
    ]
    if not smarts.strip():
        return rows
    match = matcher(smarts)
    if unknown := sum(not made.compound.smiles for made in rows):
        st.caption(f"Compounds with no structure to search: {unknown:,}.")
    return [made for made in rows if (molecule := parse(made.compound.smiles or "")) and match(molecule)]


def _show_compounds(document: Document, rows: list[Made]) -> None:
    with st.container(horizontal=True):
        words = st.text_input("Label or name", key="document_words", persist_state="session", max_chars=1000)
        smarts = st.text_input(
            "Substructure", placeholder="SMARTS, such as c[Br,I]", key="document_smarts", persist_state="session"
        )
        order = st.selectbox("Sort by", _ORDERS, key="document_order", persist_state="session", width=200)
    try:
        rows = sorted(_matching(rows, words, smarts), key=_ORDERS[order])
    except ChemLensError as error:
        show_error(error)
        return
    if not rows:
        st.info("No compound that is made or labelled here matches.")
        return
    _show(document, len(rows), _ROWS_A_PAGE, lambda at: tables.compounds_html(rows[at.start : at.stop], _link), "made")


@st.fragment
def show_overview(document: Document) -> None:
    rows, found = list(find_made(document)), findings(document)
    st.caption(f"Compounds made or labelled: {len(rows):,}. {tally(document)}")
    with open_tab(["Routes", "Compounds", "Findings", "Downloads"], key="overview_tab") as tab:
        if tab == "Routes":
            _show_routes(document)
        elif tab == "Compounds":
            _show_compounds(document, rows)
        elif tab == "Downloads":
            show_downloads(document)
        elif found:
            st.caption(
                "A finding says that two statements disagree, not which is wrong. A misread name causes one too."
            )
            _show(
                document,
                len(found),
                _ROWS_A_PAGE,
                lambda at: tables.findings_html(document, found[at.start : at.stop], _link),
                "findings",
            )
        else:
            st.info("There are no findings.")
    state.remember()
