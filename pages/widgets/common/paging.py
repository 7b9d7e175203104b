"""Pages through a long list."""

import streamlit as st


def _widget_key(key: str) -> str:
    return f"{key}_{st.session_state.get(f'{key}_turns', 0)}"


def turn_to_start(key: str) -> None:
    """Replaces the widget, since Streamlit warns when its value is set."""
    st.session_state.pop(_widget_key(key), None)
    st.session_state[f"{key}_turns"] = st.session_state.get(f"{key}_turns", 0) + 1


def page_of(count: int, size: int, key: str) -> range:
    """Draws the page numbers, and gives the indices of the items on the chosen page."""
    pages = -(-count // size)
    page = st.pagination(pages, key=_widget_key(key), max_visible_pages=5, persist_state="session") if pages > 1 else 1
    return range((page - 1) * size, min(page * size, count))
