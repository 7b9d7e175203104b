"""The user's edits to a reagent table."""

from typing import get_args

import streamlit as st

from engine.corrections.rows import read_quantities
from engine.document import Correction, Part, Reaction
from engine.errors import ChemLensError
from engine.render.common.phrases import shorten
from pages.widgets.common import state
from pages.widgets.common.escaping import show_error
from pages.widgets.common.undo import show_undo


def show_corrections(reaction: Reaction) -> None:
    panel = st.expander("Correct the table", key="table_corrections", on_change="rerun")
    if not (panel.open and reaction.participants):
        return
    rows = {row.span: row for row in reaction.participants}
    names = {span: f"{number}. {shorten(rows[span].name, 80)}" for number, span in enumerate(sorted(rows), 1)}
    with panel:
        row = rows[st.selectbox("Row", sorted(rows), format_func=names.__getitem__, key=f"row_{reaction.span.start}")]
        if row.inherited:
            st.caption(
                "This row belongs to the procedure that is followed, so every entry that follows it will change."
            )
        roles, place = get_args(Part), f"{row.span.start}_{row.role}"
        with (
            st.form(f"row_form_{place}", border=False, clear_on_submit=True),
            st.container(horizontal=True, vertical_alignment="bottom"),
        ):
            role = st.selectbox("Role", roles, roles.index(row.role), format_func=str.capitalize, width=180)
            typed = st.text_input("Amount or density", placeholder="such as 250 mg, 2.0 mmol or 0.95 g/mL").strip()
            is_sent = st.form_submit_button("Apply")
        edits = [Correction("role", row.span, role)] * (role != row.role)
        edits += [Correction("quantity", row.span, typed)] * bool(typed)
        if is_sent and edits:
            try:
                if typed:
                    read_quantities(typed, row.span)
            except ChemLensError as error:
                show_error(error)
            else:
                state.correct(*edits)
                st.rerun()
        show_undo()
