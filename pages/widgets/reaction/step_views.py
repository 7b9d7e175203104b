"""The parts of the Reaction page."""

from functools import partial
from pathlib import Path

import streamlit as st

from engine.document import Document, Reaction
from engine.render.audit import checks, stick_spectra
from engine.render.reaction import flow_diagram, reaction_files, reagent_table, scheme
from engine.render.reaction.material_flow import material_flow
from engine.render.report.brat import stem_of
from pages.widgets.common.markup import show_markup

_STYLE = scheme.reaction_style()
_FLOW_SCRIPT = Path(__file__).with_name("flow.js").read_text(encoding="utf-8")
_DOWNLOADS = (
    ("Reaction SMILES", reaction_files.reaction_smiles, "smi", "chemical/x-daylight-smiles"),
    ("RXN", reaction_files.rxn_file, "rxn", "chemical/x-mdl-rxnfile"),
    ("SDF", reaction_files.sdf_file, "sdf", "chemical/x-mdl-sdfile"),
    ("CSV", reaction_files.csv_file, "csv", "text/csv"),
)


def show_scheme(document: Document, reaction: Reaction, number: int) -> None:
    notes = scheme.source_html(document.text, reaction) + checks.flags_html(document.text, reaction)
    show_markup(scheme.scheme_html(reaction) + notes, key=f"scheme_{number}", css=_STYLE)


def show_table(reaction: Reaction) -> None:
    show_markup(
        reagent_table.table_html(reaction) + checks.agreements_html(reaction.checks), key="reagents", css=_STYLE
    )


def show_data(document: Document, reaction: Reaction) -> None:
    if markup := stick_spectra.data_html(document, document.reactions.index(reaction)):
        st.subheader("Reported data", anchor=False)
        show_markup(markup, key="data", css=_STYLE)


def show_downloads(document: Document, reaction: Reaction) -> None:
    stem = f"{stem_of(document)}-step-{document.reactions.index(reaction) + 1}"
    has_structures = any(row.smiles for row in reaction.participants)
    has_gaps = not all(row.smiles for row in reaction.participants)
    for label, write, extension, mime in _DOWNLOADS:
        needs_structures = extension != "csv"
        st.download_button(
            label,
            partial(write, reaction),
            file_name=f"{stem}.{extension}",
            mime=mime,
            on_click="ignore",
            icon=":material/download:",
            disabled=needs_structures and not has_structures,
            help="Compounds with no known structure are left out." if needs_structures and has_gaps else None,
        )


def show_flow(document: Document, reaction: Reaction) -> None:
    stages = material_flow(document, reaction.span)
    if not (stages or reaction.operations):
        st.caption("The text describes no operations for this step.")
        return
    mount = st.components.v2.component(
        "chemlens_flow", html='<div class="flow-view"></div>', css=_STYLE, js=_FLOW_SCRIPT
    )
    mount(key="flow", data={"markup": flow_diagram.flow_html(document.text, reaction, stages)})
