"""Undo and Redo, for the corrections of the current document."""

import streamlit as st

from pages.widgets.common import state


def show_undo() -> None:
    work = state.current_work()
    with st.container(horizontal=True):
        if work.earlier and st.button(f"Undo the last correction ({len(work.earlier)} made)", type="tertiary"):
            work.undo()
            st.rerun()
        if work.undone and st.button("Redo", type="tertiary"):
            work.redo()
            st.rerun()
