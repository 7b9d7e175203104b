"""The Explore page: the tree of types, and a collection of procedures to search."""

from pages.widgets.collection_loading import load_collection
from pages.widgets.collection_search import show_search
from pages.widgets.header import page_header
from pages.widgets.ontology import show_ontology
from pages.widgets.tabs import open_tab

document = page_header("Explore", "Browse the types, or search many procedures.")
with open_tab(["Types", "Collection"], key="explore_tab") as tab:
    if tab == "Types":
        show_ontology(document)
    else:
        show_search(load_collection(document))
