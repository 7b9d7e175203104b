"""What was done: each step's scheme, reagent table, checks and material flow."""

import streamlit as st

from engine.document import Document
from pages.widgets.common import state
from pages.widgets.common.header import page_header


def show_steps(document: Document) -> None:
    # RDKit loads here, after the header has been painted.
    from pages.widgets.reaction import step_views as view
    from pages.widgets.reaction.corrections import show_corrections

    procedure = state.current_procedure(document)
    steps = dict(enumerate((step for step in document.reactions if step.span.overlaps(procedure)), 1))
    if not steps:
        st.info(
            "This text holds no reaction." if len(state.pages_of(document)) == 1 else "This part holds no reaction."
        )
        return
    for number, step in steps.items():
        with st.container(border=True):
            if len(steps) > 1:
                st.caption(f"Step {number}")
            view.show_scheme(document, step, number)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader("Reagents", anchor=False, width="content")
        chosen = 1
        if len(steps) > 1:
            chosen = st.segmented_control(
                "Step", steps, default=1, required=True, format_func="Step {}".format, label_visibility="collapsed"
            )
        st.space("stretch")
        view.show_downloads(document, steps[chosen])
    view.show_table(steps[chosen])
    show_corrections(steps[chosen])
    view.show_data(document, steps[chosen])
    st.subheader("Operations and material flow", anchor=False)
    view.show_flow(document, steps[chosen])


if document := page_header("Reaction", "The scheme, the reagent table and the flow of material."):
    show_steps(document)
