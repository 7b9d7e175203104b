"""The Explore page: the tree of types, and a collection of procedures to search."""

from pages.widgets.common.header import page_header
from pages.widgets.common.tabs import open_tab
from pages.widgets.explore.collection_loading import load_collection
from pages.widgets.explore.collection_search import show_search
from pages.widgets.explore.ontology import show_ontology

document = page_header("Explore", "Browse the types, or search many procedures.")
with open_tab(["Types", "Collection"], key="explore_tab") as tab:
    if tab == "Types":
        show_ontology(document)
    else:
        show_search(load_collection())
