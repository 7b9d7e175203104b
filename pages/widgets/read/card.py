"""The card of the chemical that the user has clicked."""

import streamlit as st

from engine.document import Chemical, Document
from engine.errors import ChemLensError
from engine.render.card.chemical_card import chemical_card
from engine.render.report import html_report
from pages.widgets.common import state
from pages.widgets.common.markup import show_markup


def show_card(document: Document, chemical: Chemical) -> None:
    attention = None
    # A saved analysis opens without loading the models.
    if chemical.smiles and chemical.description and document.typing and state.device_in_use():
        attention = _attention_on_atoms(chemical.smiles, chemical.description, document.typing)
    show_markup(chemical_card(document.text, chemical, attention), key="card", css=html_report.style())


@st.cache_data(max_entries=1_000, show_spinner=False)
def _attention_on_atoms(smiles: str, description: str, variant: str) -> list[float] | None:
    """None for a model with no cross-modal layer, or a saved structure or description that it cannot read."""
    from engine.entity_typing.attention import attend

    try:
        return list(attend(smiles, description, variant).word_to_atom().mean(axis=0))
    except ChemLensError:
        return None
