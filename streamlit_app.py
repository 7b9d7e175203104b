"""The ChemLens app: `streamlit run streamlit_app.py`."""

from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

from pages.widgets.common import shell
from pages.widgets.common.browsers import BrowserCookie

PAGES = Path(__file__).resolve().parent / "pages"
TITLES = ("Read", "Document", "Anaphora", "Molecule", "Reaction", "Compare", "Explore")


def main() -> None:
    pages = [st.Page(PAGES / f"{title.lower()}.py", title=title) for title in TITLES]
    shell.run(st.navigation(pages, position="top"))


# Without st.App, a first visit to a page's own address would bypass the navigation.
app = st.App(main, middleware=[Middleware(BrowserCookie)])
