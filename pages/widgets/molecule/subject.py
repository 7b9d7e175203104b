"""The chemical that the Molecule page is about: one from the text, a typed one, or an edited one."""

from typing import NamedTuple

import streamlit as st
from msgspec.structs import asdict, replace

from engine.document import Chemical, Document
from engine.entity_typing.queries import query_for
from engine.entity_typing.variants import Architecture
from engine.errors import ChemLensError
from engine.examples import EXAMPLES
from engine.linking.linker import link_input, link_names
from engine.render.common.phrases import shorten
from pages.widgets.common import state

# Imatinib.
_OPENING = "4-[(4-methylpiperazin-1-yl)methyl]-N-[4-methyl-3-[(4-pyridin-3-ylpyrimidin-2-yl)amino]phenyl]benzamide"


class Subject(NamedTuple):
    """A chemical, and as much of the text on each side as a typing model reads."""

    chemical: Chemical
    before: str = ""
    after: str = ""
    is_edited: bool = False

    def in_text(self) -> tuple[str, Chemical]:
        name, start = self.chemical.text, len(self.before) + 1
        return f"{self.before} {name} {self.after}", replace(self.chemical, start=start, end=start + len(name))


def _from_text(text: str, chemical: Chemical) -> Subject:
    query = query_for(text, chemical, Architecture())
    return Subject(chemical, query.before, query.after)


def adopt(subject: Subject | None) -> None:
    """Shows this in place of the chemical that is selected in the text, until that changes."""
    st.session_state["own_subject"] = subject


def _typed_subject(typed: str) -> Subject:
    return Subject(Chemical(**asdict(link_input(typed)), start=0, end=len(typed), text=typed))


def _longest_name(document: Document) -> Chemical | None:
    procedure = state.current_procedure(document)
    shown = (chemical for chemical in document.chemicals if procedure.holds(chemical.span))
    return max(shown, key=lambda chemical: (chemical.smiles is not None, len(chemical.text)), default=None)


def _from_pubchem(typed: str, refusal: ChemLensError) -> Subject:
    from engine.linking.pubchem import enrich

    (link,), warnings = enrich(link_names([typed]))
    if not link.smiles:
        raise ChemLensError(warnings[0]) if warnings else refusal
    return Subject(Chemical(**asdict(link), start=0, end=len(typed), text=typed))


def _adopt_typed() -> None:
    typed, subject, fault = st.session_state["typed_molecule"].strip(), None, None
    try:
        try:
            subject = _typed_subject(typed) if typed else None
        except ChemLensError as error:
            if not state.options().pubchem:
                raise
            subject = _from_pubchem(typed, error)
    except ChemLensError as error:
        fault = str(error)
    st.session_state.update(own_subject=subject, typed_molecule_error=fault)


def typed_error() -> str | None:
    """Why the name in the box has no molecule, for as long as it stands there."""
    fault: str | None = st.session_state.get("typed_molecule_error")
    return fault


def _forget_own() -> None:
    st.session_state.update(own_subject=None, typed_molecule="", typed_molecule_error=None)


def choose_subject(document: Document | None) -> Subject | None:
    """Draws the list of the text's chemicals, and the box for a name or SMILES."""
    selected = state.clicked_chemical(document) or _longest_name(document) if document else None
    if st.session_state.get("subject_origin") != selected:
        st.session_state["subject_origin"] = selected
        _forget_own()
    own: Subject | None = st.session_state.get("own_subject")
    if not own and document and document.text == EXAMPLES[0].text and not state.clicked_chemical(document):
        own = _typed_subject(_OPENING)
    by_name = _by_name(document) if document else {}
    st.session_state["listed_chemical"] = _listed_as(selected) if selected and not (own or typed_error()) else None

    def select() -> None:
        _forget_own()
        if name := st.session_state["listed_chemical"]:
            state.select_chemical(by_name[name].span)

    st.selectbox("Chemical in your text", by_name, key="listed_chemical", on_change=select, placeholder="Choose one")
    st.text_input(
        "Or any name or SMILES",
        key="typed_molecule",
        persist_state="session",
        on_change=_adopt_typed,
        placeholder="such as ethyl 4-cyanobenzoate",
    )
    if typed_error():
        return None
    return own or (_from_text(document.text, selected) if document and selected else None)


def _by_name(document: Document) -> dict[str, Chemical]:
    """The first mention of each name in the current procedure."""
    procedure, by_name = state.current_procedure(document), dict[str, Chemical]()
    for chemical in document.chemicals:
        if procedure.holds(chemical.span):
            by_name.setdefault(_listed_as(chemical), chemical)
    return by_name


def _listed_as(chemical: Chemical) -> str:
    name = shorten(" ".join((chemical.name or chemical.text).split()), 200)
    return name if chemical.smiles else f"{name} (no structure)"
