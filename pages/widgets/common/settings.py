"""The choice of models, and the PubChem switch."""

import streamlit as st

from engine.anaphora.resolvers import resolver_names
from engine.entity_typing.variants import variant_names


def show_settings() -> None:
    st.selectbox(
        "Typing model",
        variant_names(),
        key="option_typing",
        persist_state="session",
        help=(
            "`grounded` is the default. Beside it are `tuned`, the rules alone, "
            "the variants of Sun et al. (2021), and your own."
        ),
    )
    st.selectbox(
        "Anaphora resolver",
        resolver_names(),
        key="option_anaphora",
        persist_state="session",
        help="`neural` is the most accurate. `rules` is the system of Machi and Yoshioka (2021).",
    )
    st.toggle("Look names up in PubChem", key="option_pubchem", persist_state="session")
    st.caption("This sends the names in your text to the US National Library of Medicine.")
    st.caption(
        "Models use a GPU if there is one. To choose, start ChemLens with `CHEMLENS_DEVICE` set to cpu, cuda or mps."
    )
