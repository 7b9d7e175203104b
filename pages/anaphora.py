"""The Anaphora page."""

from pages.widgets.header import page_header

page_header("Anaphora", "What each phrase refers to, and how the material flows.")
