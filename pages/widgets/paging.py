"""Pages through a long list."""

import streamlit as st


def page_of(count: int, size: int, key: str) -> range:
    """Draws the page numbers, and gives the indices of the items on the chosen page."""
    pages = -(-count // size)
    page = st.pagination(pages, key=key, max_visible_pages=5, persist_state="session") if pages > 1 else 1
    return range((page - 1) * size, min(page * size, count))
