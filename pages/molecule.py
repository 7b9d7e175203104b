"""The Molecule page: which words look at which atoms, and what drove a type."""

import streamlit as st

from engine.entity_typing.variants import attention_variants
from engine.render.card.chemical_card import caveats
from pages.widgets.common.escaping import escape, show_error
from pages.widgets.common.header import page_header
from pages.widgets.common.tabs import open_tab
from pages.widgets.molecule.attention import show_attention
from pages.widgets.molecule.explanation import show_what_if, show_why
from pages.widgets.molecule.subject import choose_subject, typed_error

document = page_header("Molecule", "See which words look at which atoms.")
with st.container(horizontal=True):
    subject = choose_subject(document)
    variant = st.selectbox(
        "Model",
        attention_variants(),
        key="molecule_model",
        persist_state="session",
        width=170,
        help="`grounded` is the default. `full` is the model as its paper has it.",
    )
with st.container():
    if fault := typed_error():
        show_error(fault)
    elif subject is None:
        st.info("No chemicals were found in this text; type a name or SMILES above.")
    elif warnings := ["This is your edited copy."] * subject.is_edited + caveats(subject.chemical):
        st.caption(escape(" ".join(warnings)))
if subject:
    with open_tab(["Attention", "Why this type?", "What if?"], key="molecule_tab") as tab:
        if tab == "Attention":
            show_attention(subject.chemical, variant)
        else:
            (show_why if tab == "Why this type?" else show_what_if)(subject, variant)
