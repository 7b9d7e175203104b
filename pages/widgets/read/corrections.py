"""The user's edits to an analysis."""

import re

import streamlit as st

from engine.document import Chemical, Correction, Document
from engine.errors import ChemLensError
from engine.spans import Span
from pages.widgets.common import state
from pages.widgets.common.escaping import show_error


def show_corrections(document: Document, chemical: Chemical | None) -> None:
    panel = st.expander("Correct the reading", key="corrections", on_change="rerun")
    if not panel.open:  # its forms would be rebuilt at every click on a chemical
        return
    with panel:
        if chemical:
            _edit_chemical(chemical)
        _add_chemical(document)
        made = state.current_request().corrections
        if made and st.button(f"Undo the last correction ({len(made)} made)", type="tertiary"):
            _apply(made[:-1])


def add_chemicals(*spans: Span) -> None:
    state.select_chemical(spans[0])
    _correct(*(Correction("add", span) for span in spans))


def _edit_chemical(chemical: Chemical) -> None:
    if typed := _ask("The right name or SMILES", "Apply", key=f"structure_{chemical.start}"):
        _correct(Correction("structure", chemical.span, typed))
    look_up = Correction("pubchem", chemical.origin or chemical.span)
    askable = chemical.smiles is not None or chemical.kind == "unknown"
    with st.container(horizontal=True):
        remove = st.button("Not a chemical")
        ask = askable and st.button(
            "Ask PubChem", help="Sends this one compound to the US National Library of Medicine."
        )
    if remove or ask:
        _correct(Correction("remove", chemical.span) if remove else look_up)
    if look_up in state.current_request().corrections and chemical.source != "pubchem" and not chemical.description_url:
        st.caption("PubChem has added nothing to this compound.")


def _add_chemical(document: Document) -> None:
    words = _ask("A chemical that was missed", "Add", key="missed", placeholder="Type or select it")
    if not words:
        return
    pattern = re.compile(r"(?<!\w)" + r"\s+".join(map(re.escape, words.split())) + r"(?!\w)")
    if found := [Span(*match.span()) for match in pattern.finditer(document.text, *state.current_procedure(document))]:
        add_chemicals(*found)
    else:
        show_error(f"“{words}” is not in this procedure; type it as the text has it, or select it there.")


def _ask(label: str, action: str, *, key: str, placeholder: str | None = None) -> str:
    """What the user has just submitted; otherwise nothing."""
    with st.form(f"{key}_form", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        typed = st.text_input(label, key=key, placeholder=placeholder)
        return typed.strip() if st.form_submit_button(action) else ""


def _correct(*corrections: Correction) -> None:
    _apply(state.current_request().corrections + corrections)


def _apply(corrections: tuple[Correction, ...]) -> None:
    try:
        state.set_corrections(corrections)
    except ChemLensError as error:
        show_error(error)
    else:
        st.rerun()
