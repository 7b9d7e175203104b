"""The Compare page: models beside each other, on the user's text, on the benchmarks and on the user's labels."""

from pages.widgets.common.header import page_header
from pages.widgets.common.tabs import open_tab
from pages.widgets.compare.own_labels import show_upload
from pages.widgets.compare.own_text import show_resolvers, show_variants
from pages.widgets.compare.scores import show_benchmarks

document = page_header("Compare", "Set the models beside each other.")
with open_tab(
    ["Types in your text", "Links in your text", "Benchmarks", "Your labelled data"], key="compare_tab"
) as tab:
    if tab == "Benchmarks":
        show_benchmarks()
    elif tab == "Your labelled data":
        show_upload()
    elif document:
        (show_variants if tab == "Types in your text" else show_resolvers)(document)
