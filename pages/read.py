"""The Read page."""

from pages.widgets.header import page_header

page_header("Read", "Click a chemical to see its structure and types.", text_box=True)
