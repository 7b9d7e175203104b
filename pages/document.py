"""The Document page: a whole paper's routes, compounds and findings."""

from pages.widgets.common.header import page_header

if document := page_header("Document", "Routes, compounds and findings. Click any to open it."):
    # RDKit loads here, after the header has been painted.
    from pages.widgets.document.overview import show_overview

    show_overview(document)
