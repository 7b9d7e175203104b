"""What one tab of a browser is showing, from that browser's workspace. No other user can see it."""

from bisect import bisect_right
from concurrent.futures import wait
from importlib import import_module
from threading import Thread

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.document import Chemical, Correction, Document, Request
from engine.errors import ChemLensError
from engine.spans import Span
from pages.widgets.common.browsers import COOKIE, workspace_of
from pages.widgets.common.escaping import show_error
from pages.widgets.common.markup import show_markup
from pages.widgets.common.work import Options, Work, key_of
from pages.widgets.common.workspace import Workspace

_REMEMBERED = (
    "option_",
    "draft",
    "search_",
    "document_",
    "what_if_",
    "typed_molecule",
    "own_subject",
    "subject_origin",
)
_REDRAW_SECONDS, _FIRST_SECONDS = 0.2, 0.05


def workspace() -> Workspace:
    token = st.context.cookies.get(COOKIE)
    kept = workspace_of(token) if isinstance(token, str) else None  # which also restarts its idle time
    if "workspace" not in st.session_state:
        st.session_state["workspace"] = kept = kept or Workspace()
        st.session_state.update(kept.remembered)
    found: Workspace = st.session_state["workspace"]
    return found


def _typed_and_chosen() -> dict[str, object]:
    return {str(key): st.session_state[key] for key in st.session_state if str(key).startswith(_REMEMBERED)}


def remember() -> None:
    """Keeps what the user has typed and chosen, for the session that a reload starts."""
    workspace().remembered.update(_typed_and_chosen())


def enter_page(title: str) -> None:
    """On a change of page, Streamlit would drop a value that was set here for a widget in a closed pop-up."""
    if st.session_state.get("page_title") != title:
        st.session_state.update(_typed_and_chosen(), page_title=title)


def options() -> Options:
    return Options(*(st.session_state.get(f"option_{name}", usual) for name, usual in Options()._asdict().items()))


def current_work() -> Work:
    shown: Work = st.session_state.get("work") or workspace().latest
    # Another tab may have replaced it, or let it go.
    st.session_state["work"] = work = workspace().works.get(key_of(shown.request)) or workspace().bring_forward(shown)
    return work


def current_request() -> Request:
    return current_work().request


def show(work: Work) -> None:
    """Makes this the document that every page shows."""
    st.session_state["work"] = workspace().bring_forward(work)


def set_request(request: Request, rows: list[Request] | None = None) -> None:
    work = workspace().open(request, options())
    work.rows = rows or work.rows
    show(work)


def set_text(text: str) -> None:
    show(workspace().open_typed(text, current_work(), options()))


def open_document(document: Document) -> None:
    """Shows a finished analysis without running the models."""
    show(workspace().reopen(document, options()))


def open_hit(document: Document, at: Span) -> None:
    """Shows a document of the collection, turned to one of its chemicals."""
    show(workspace().corrected(document) or workspace().reopen(document, options()))
    current_work().is_new = False
    turn_to(document, at.start)


def turn_to(document: Document, offset: int) -> None:
    """The procedure that holds this place, and the chemical that starts there."""
    set_procedure(max(0, bisect_right(pages_of(document), offset, key=lambda part: part.start) - 1))
    select_chemical(next((chemical.span for chemical in document.chemicals if chemical.start == offset), None))


def go_to(document: Document, offset: int) -> None:
    """Turns the page that is open, with its picker of procedures."""
    turn_to(document, offset)
    st.rerun()


def correct(*corrections: Correction) -> None:
    """One step, which one Undo takes back."""
    current_work().correct(current_request().corrections + corrections)


def current_document() -> Document | None:
    """The analysis of the current text, made once. Where it fails, the page says why and this gives None."""
    try:
        return document_of(current_work())
    except ChemLensError as error:
        show_error(error)
        return None


def _show_first_results(slot: DeltaGenerator, names: list[Chemical]) -> None:
    from engine.render.common import tiles

    with slot:
        gallery = tiles.gallery(tiles.Tile(name.name, name.smiles) for name in names)
        show_markup(gallery, key=f"first_results_{len(names)}", css=tiles.style())


def document_of(work: Work) -> Document:
    if not work.is_analysed(options()):
        load_models()
    job = work.analysis(options())
    if not wait([job.result], 0 if job.is_long else 2 * _REDRAW_SECONDS).done:
        bar, preview, shown = st.empty(), st.empty(), 0
        while not wait([job.result], _REDRAW_SECONDS if shown or not job.is_long else _FIRST_SECONDS).done:
            done, total = job.progress
            words = f"Reading procedure {min(done + 1, total):,} of {total:,}" if total else "Reading"
            bar.progress(done / (total or 1), words)
            if (total > 1 or job.is_long) and shown < len(job.names) and not work.is_corrected:
                shown = len(job.names)
                _show_first_results(preview, job.names[:shown])
        bar.empty()
        preview.empty()
    if job.result.exception() and work.job is job:
        work.job = None  # the failure may pass
    job.result.result()
    work.keep_answers(job)
    return (work.job if work.job and work.job.result.done() else job).result.result()


@st.cache_resource(show_spinner="Loading the models", show_time=True)
def _warm_up() -> str:
    from engine.pipeline import warm_up

    return warm_up()


def load_models() -> None:
    """Loads the default models, once for all users, behind a visible status."""
    st.session_state["device"] = _warm_up()


@st.cache_resource(show_spinner=False)
def start_helper() -> None:
    """Once, when the first page is up, so that the first long document finds a second core ready."""
    from engine import pipeline

    def load_the_rest() -> None:
        pipeline.warm_up_for_files()
        import_module("engine.render.common.tiles")

    pipeline.start_helper()
    Thread(target=load_the_rest, daemon=True).start()


def device_in_use() -> str | None:
    device: str | None = st.session_state.get("device")
    return device


def procedure_index() -> int:
    return current_work().procedure


def set_procedure(index: int) -> None:
    current_work().procedure = index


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
    current_work().selected = span
    st.session_state.update(own_subject=None, typed_molecule="", typed_molecule_error=None)  # the click is newer


def selected_chemical(document: Document) -> Chemical | None:
    """The chemical last clicked in this procedure; until then, its first structure that is no common reagent."""
    procedure = current_procedure(document)
    shown = [chemical for chemical in document.chemicals if procedure.holds(chemical.span)]
    clicked = current_work().selected
    return max(shown, key=lambda one: (one.span == clicked, one.smiles is not None, not one.role), default=None)


def clicked_chemical(document: Document) -> Chemical | None:
    chemical = selected_chemical(document)
    return chemical if chemical and chemical.span == current_work().selected else None
