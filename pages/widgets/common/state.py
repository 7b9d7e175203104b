"""One user's text, choices and analysis. They live in the session, so no other user can see them."""

from typing import NamedTuple

import streamlit as st
from msgspec.structs import replace

from engine.document import Chemical, Correction, Document, Request
from engine.entity_typing.variants import DEFAULT
from engine.errors import ChemLensError
from engine.examples import EXAMPLES
from engine.spans import Span
from pages.widgets.common.escaping import show_error


class Options(NamedTuple):
    """The settings that an analysis depends on. Each is kept in the session under `option_<field>`."""

    typing: str = DEFAULT
    anaphora: str = "neural"
    pubchem: bool = False


class _Analysis(NamedTuple):
    request: Request
    options: Options
    document: Document


def options() -> Options:
    return Options(*(st.session_state.get(f"option_{name}", usual) for name, usual in Options()._asdict().items()))


def current_request() -> Request:
    request: Request = st.session_state.get("request", EXAMPLES[0])
    return request


def set_request(request: Request) -> None:
    """Makes this the text that every page shows."""
    st.session_state.update(request=request, selected_span=None, procedure_index=0)


def set_text(text: str, id: str | None = None) -> None:
    set_request(Request(text, id))


def open_document(document: Document, at: Span | None = None) -> None:
    """Shows a finished analysis without running the models, turned to the chemical `at`."""
    set_request(Request(document.text, document.id, corrections=document.corrections, drawings=document.drawings))
    st.session_state["analysis"] = _Analysis(current_request(), options(), document)
    if at:
        select_chemical(at)
        set_procedure(next((index for index, part in enumerate(pages_of(document)) if part.holds(at)), 0))


def current_document() -> Document | None:
    """The analysis of the current text, made once. Where it fails, the page says why and this gives None."""
    try:
        return _document_for(current_request())
    except ChemLensError as error:
        show_error(error)
        return None


def set_corrections(corrections: tuple[Correction, ...]) -> None:
    """Analyses the text again. Corrections that raise ChemLensError are not kept."""
    request = replace(current_request(), corrections=corrections)
    _document_for(request)
    st.session_state["request"] = request


def _document_for(request: Request) -> Document:
    last: _Analysis | None = st.session_state.get("analysis")
    if last is None or (last.request, last.options) != (request, options()):
        last = st.session_state["analysis"] = _Analysis(request, options(), _analyze(request))
    return last.document


def _analyze(request: Request) -> Document:
    load_models()
    from engine import analyze

    bar = st.empty()

    def show_progress(done: int, total: int) -> None:
        if done < total:
            bar.progress(done / total, f"Reading procedure {done + 1:,} of {total:,}")

    with st.spinner("Reading", show_time=True):
        document = analyze(
            request.text,
            id=request.id,
            spans=request.spans,
            corrections=request.corrections,
            drawings=request.drawings,
            progress=show_progress,
            **options()._asdict(),
        )
    bar.empty()
    return replace(document, warnings=(*request.warnings, *document.warnings))


@st.cache_resource(show_spinner="Loading the models", show_time=True)
def _warm_up() -> str:
    from engine.pipeline import warm_up

    return warm_up()


def load_models() -> None:
    """Loads the default models, once for all users, behind a visible status."""
    st.session_state["device"] = _warm_up()


def device_in_use() -> str | None:
    device: str | None = st.session_state.get("device")
    return device


def procedure_index() -> int:
    return int(st.session_state.get("procedure_index", 0))


def set_procedure(index: int) -> None:
    st.session_state["procedure_index"] = index


def current_procedure(document: Document) -> Span:
    """The part of a long document that the user is looking at; all of a short one."""
    parts = pages_of(document)
    return parts[min(procedure_index(), len(parts) - 1)]


def pages_of(document: Document) -> tuple[Span, ...]:
    """A text of a few steps is shown whole, and a longer one procedure by procedure."""
    if len(document.text) <= 2_500 or not document.procedures:
        return (Span(0, len(document.text)),)
    return document.procedures


def select_chemical(span: Span | None) -> None:
    st.session_state["selected_span"] = span


def selected_chemical(document: Document) -> Chemical | None:
    """The chemical last clicked in this procedure; until then, its first with a structure."""
    procedure = current_procedure(document)
    shown = [chemical for chemical in document.chemicals if procedure.holds(chemical.span)]
    clicked = st.session_state.get("selected_span")
    return max(shown, key=lambda chemical: (chemical.span == clicked, chemical.smiles is not None), default=None)


def clicked_chemical(document: Document) -> Chemical | None:
    chemical = selected_chemical(document)
    return chemical if chemical and chemical.span == st.session_state.get("selected_span") else None
