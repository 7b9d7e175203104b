"""The user's edits to the chemicals of an analysis."""

import streamlit as st

from engine.corrections.places import mentions_of, places_to_add, places_to_correct
from engine.document import Chemical, Correction, Document
from engine.errors import ChemLensError
from engine.spans import Span
from pages.widgets.common import state
from pages.widgets.common.escaping import show_error
from pages.widgets.common.undo import show_undo


def show_corrections(document: Document, chemical: Chemical | None) -> None:
    panel = st.expander("Correct the reading", key="corrections", on_change="rerun")
    if not panel.open:  # its forms would be rebuilt at every click on a chemical
        return
    with panel:
        if chemical:
            _edit_chemical(document, chemical)
        _add_chemical(document)
        show_undo()


def add_chemicals(*spans: Span) -> None:
    state.select_chemical(spans[0])
    _correct(*(Correction("add", span) for span in spans))


def _edit_chemical(document: Document, chemical: Chemical) -> None:
    mentions = mentions_of(document, chemical)
    is_local = len(mentions) > 1 and st.checkbox(
        f"Only here, not in all {len(mentions)} mentions", key=f"only_here_{chemical.start}"
    )
    places = [chemical.span] if is_local else places_to_correct(mentions) or [chemical.span]
    if typed := _ask("The right name or SMILES", "Apply", key=f"structure_{chemical.start}"):
        from engine.linking.linker import link_input

        try:
            link_input(typed)
        except ChemLensError as error:
            show_error(error)
        else:
            _correct(*(Correction("structure", place, typed) for place in places))
    named = chemical.origin or chemical.span
    askable = chemical.smiles is not None or chemical.kind == "unknown"
    with st.container(horizontal=True):
        remove = st.button("Not a chemical")
        ask = askable and st.button(
            "Ask PubChem", help="Sends this one compound to the US National Library of Medicine."
        )
    if remove:
        # The name that a wrongly marked phrase was linked to is still a chemical.
        alike = [other.span for other in mentions if other.text.casefold() == chemical.text.casefold()]
        _correct(*(Correction("remove", place) for place in ([chemical.span] if is_local else alike)))
    if ask:
        _correct(Correction("pubchem", named))
    was_asked = any((edit.action, edit.span) == ("pubchem", named) for edit in state.current_request().corrections)
    if was_asked and chemical.source != "pubchem" and not chemical.description_url:
        faults = [warning for warning in document.warnings if warning.startswith("PubChem")]
        show_error(faults[-1]) if faults else st.caption("PubChem has added nothing to this compound.")


def _add_chemical(document: Document) -> None:
    if not (words := _ask("A chemical that was missed", "Add", key="missed", placeholder="Type or select it")):
        return
    free, taken = places_to_add(document, words)
    if free:
        procedure = state.current_procedure(document)
        add_chemicals(*sorted(free, key=lambda place: not procedure.holds(place)))
    elif taken:
        show_error(f"“{words}” stands only in what is marked already; select it in the text to mark it alone.")
    else:
        show_error(f"“{words}” is not in this text; type it as the text has it, or select it there.")


def _ask(label: str, action: str, *, key: str, placeholder: str | None = None) -> str:
    """What the user has just submitted; otherwise nothing."""
    with st.form(f"{key}_form", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        typed = st.text_input(label, key=key, placeholder=placeholder)
        return typed.strip() if st.form_submit_button(action) else ""


def _correct(*corrections: Correction) -> None:
    state.correct(*corrections)
    st.rerun()
