"""The files that hold a whole document's results."""

from functools import partial

import streamlit as st

from engine.corpus.writing import export
from engine.document import Document, Provenance
from engine.errors import ChemLensError
from engine.render.ord.dataset import check_provenance
from engine.render.report.brat import stem_of
from engine.render.report.findings_report import written
from pages.widgets.common.escaping import show_error

_FILES = (
    ("Reactions (CSV)", "reactions-csv", "reactions.csv"),
    ("Reactions (SMILES)", "reaction-smiles", "reactions.smi"),
    ("Compounds (CSV)", "compounds-csv", "compounds.csv"),
    ("Compounds (SDF)", "compounds-sdf", "compounds.sdf"),
    ("Findings (CSV)", "csv", "findings.csv"),
    ("Findings (HTML)", "html", "findings.html"),
    ("Whole report (HTML)", "html", "report.html"),
)


def _content(document: Document, format: str, name: str) -> bytes:
    text = written([document], format) if name.startswith("findings") else export(document, format)
    return text.encode("utf-8-sig" if name.endswith(".csv") else "utf-8")  # Excel needs the mark


def show_downloads(document: Document) -> None:
    stem = stem_of(document)
    with st.container(horizontal=True):
        for label, format, name in _FILES:
            st.download_button(label, partial(_content, document, format, name), f"{stem}-{name}", on_click="ignore")
    st.markdown("**Open Reaction Database.** Its records say who made them; this is written only into the file.")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name, email = (
            st.text_input(label, key=f"document_{label}", persist_state="session").strip()
            for label in ("Your name", "Your email")
        )
        doi = st.text_input("The paper's DOI, if any", key=f"document_doi_{stem}", persist_state="session").strip()
        button = st.container(width="content")
    provenance = None
    try:
        provenance = check_provenance(Provenance(name, email, doi or None)) if name and email else None
    except ChemLensError as error:
        show_error(error)
    button.download_button(
        "ORD records",
        partial(export, document, "ord", provenance),
        f"{stem}.pbtxt",
        on_click="ignore",
        disabled=provenance is None,
    )
