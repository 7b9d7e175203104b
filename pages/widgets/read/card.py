"""The card of the chemical that the user has clicked."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import streamlit as st
from msgspec.structs import replace

from engine.document import Chemical, Document
from engine.errors import ChemLensError
from engine.render.card.chemical_card import chemical_card, grounded_text, is_a_name
from engine.render.molecule.attention_view import AttentionView
from engine.render.report import html_report
from pages.widgets.common import state

if TYPE_CHECKING:
    import numpy as np

_SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
_LONGEST_NAME = 400


def show_card(document: Document, chemical: Chemical) -> None:
    parts, looked = None, None
    if any(other.span == chemical.origin and other.source == "user" for other in document.chemicals):
        chemical = replace(chemical, source="user")
    # A saved analysis opens without loading the models.
    if chemical.smiles and document.typing and state.device_in_use():
        parts, looked = _attention(chemical, document.typing)
    grounding = parts and {
        "weights": parts.weights.round(3).tolist(),
        "places": parts.words,
        "extents": parts.extents,
        "inText": grounded_text(chemical) == chemical.text,
    }
    markup = f"<style>{html_report.style()}</style>{chemical_card(document.text, chemical, parts, looked)}"
    mount = st.components.v2.component("chemlens_card", html="<div></div>", js=_SCRIPT)
    mount(key="card", data={"markup": markup, "grounding": grounding})


@st.cache_resource(scope="session", max_entries=64, hash_funcs={Chemical: repr}, show_spinner=False)
def _attention(chemical: Chemical, variant: str) -> tuple[AttentionView | None, dict[str, np.ndarray]]:
    """Nothing for a model that does not read names in parts, or a saved structure that it cannot read."""
    from engine.entity_typing.attention import attend
    from engine.entity_typing.explanation import where_types_looked

    try:
        looked = {type_id: found.atoms for type_id, found in where_types_looked(chemical, variant).items()}
        name = grounded_text(chemical)
        is_read = (
            looked
            and is_a_name(chemical)
            and chemical.source not in ("formula", "drawing")
            and len(name) <= _LONGEST_NAME
        )
        parts = AttentionView(attend(chemical.smiles or "", name, variant)) if is_read else None
    except ChemLensError:
        return None, {}
    # An abbreviation's letters stand for no atoms.
    return parts if parts and parts.weights.sum(1).max() > 0.5 else None, looked
