"""The card of the chemical that the user has clicked."""

import streamlit as st

from engine.document import Chemical, Document
from engine.render import html
from engine.render.html_card import chemical_card
from pages.widgets.markup import show_markup


def show_card(document: Document, chemical: Chemical) -> None:
    show_markup(chemical_card(document.text, chemical, None), key="card", css=html.style())
