"""The top of a page: its title, the choice of text, and the settings."""

import streamlit as st

from engine.document import Document
from engine.settings import APP_ROOT
from pages.widgets.common import settings, source, state


def page_header(title: str, summary: str, *, text_box: bool = False) -> Document | None:
    """Draws the header and gives the current analysis. The text box is in a pop-up unless `text_box` is set."""
    with st.container(horizontal=True, vertical_alignment="center", key="page_header"):
        st.title(title, anchor=False, width="content")
        st.caption(summary, width="stretch")
        source.example_picker()
        if not text_box:
            with st.popover("Your text"), st.container(width=520):
                source.text_box(height=200)
        with st.popover("Open a file"), st.container(width=420):
            source.file_opener()
        with st.popover("Settings"), st.container(width=340):
            settings.show_settings()
    if text_box:
        source.text_box(height=68)
    # Fixed slots: otherwise a passing message would shift, and so rebuild, everything below it.
    with st.container(key="notices"):
        source.show_notice()
        state.remember()  # a reload may come while a long text is being read
        document = state.current_document()
        if document:
            work = state.current_work()
            is_new, work.is_new = work.is_new, False
            if is_new and len(state.pages_of(document)) > 1 and len(work.rows) < 2 and title != "Document":
                st.switch_page(APP_ROOT / "pages" / "document.py")
            source.show_warnings(document)
            source.part_pickers(document, is_whole=title == "Document")
    return document
