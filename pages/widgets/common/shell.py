"""What surrounds every page."""

from pathlib import Path

import streamlit as st
from streamlit import net_util
from streamlit.navigation.page import StreamlitPage

from engine.errors import ChemLensError
from pages.widgets.common import state
from pages.widgets.common.escaping import show_error

_HERE = Path(__file__).parent

# Before it refuses a connection from another site's page, Streamlit would ask a web service for this machine's address.
net_util.get_external_ip = lambda: None  # type: ignore[assignment]


def run(page: StreamlitPage) -> None:
    st.set_page_config(page_title=f"{page.title} · ChemLens", page_icon=_HERE / "icon.svg", layout="wide")
    st.logo(_HERE / "logo.svg", size="large")
    st.html(_HERE / "shell.css")
    state.workspace()
    state.enter_page(page.title)
    try:
        page.run()
    except ChemLensError as error:
        show_error(error)
    state.remember()
    if device := state.device_in_use():
        st.caption(f"Models are running on: {device}", text_alignment="right")
        state.start_helper()
