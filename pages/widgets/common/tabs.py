"""Tabs of which only the open one is drawn, and which stay as they were when the user comes back to the page."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import streamlit as st


@contextmanager
def open_tab(labels: Sequence[str], *, key: str) -> Iterator[str]:
    """Gives the open tab's label. What is drawn inside the block goes on that tab."""
    st.html(Path(__file__).with_suffix(".css"))
    # Streamlit forgets a widget's value on leaving its page.
    st.session_state.setdefault(key, st.session_state.get(f"last_{key}", labels[0]))
    tabs = st.tabs(labels, key=key, on_change="rerun")
    label = st.session_state[f"last_{key}"] = st.session_state[key]
    with tabs[labels.index(label)]:
        yield label
