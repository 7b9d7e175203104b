"""Fills the user's collection from files, with progress and a way to stop."""

import time
from collections import deque
from collections.abc import Iterator

import streamlit as st

from engine.collection import Collection, read_saved
from engine.document import Document, Failure, Request
from engine.errors import ChemLensError
from engine.examples import EXAMPLES
from pages.widgets.common import state
from pages.widgets.common.escaping import escape
from pages.widgets.common.workspace import Shelf

_MOST_FAULTS_SHOWN = 20
_MOST_CLEARED = 3
_REDRAW_SECONDS = 0.25


def _shelf() -> Shelf:
    workspace = state.workspace()
    workspace.shelf = workspace.shelf or Shelf(Collection(), deque(EXAMPLES), is_examples=True)
    return workspace.shelf


def _clear() -> None:
    workspace = state.workspace()
    workspace.cleared, workspace.shelf = [*workspace.cleared[-_MOST_CLEARED:], _shelf()], None


def _undo_clear() -> None:
    """Whatever has been added since takes the cleared one's place, so that this too can be undone."""
    workspace, since = state.workspace(), _shelf()
    workspace.shelf = workspace.cleared.pop()
    workspace.cleared[:0] = [] if since.is_examples else [since]


def _add_saved(target: Shelf, document: Document) -> None:
    """Corrections that the collection's copy has are kept, unless these have others; then they are one Undo away."""
    workspace, index = state.workspace(), target.collection.find(document.id, document.text)
    is_corrected = workspace.corrected(document) or (index is not None and target.collection[index].corrections)
    if is_corrected and document.corrections:
        workspace.reopen(document, state.options())
    if index is None or document.corrections or not is_corrected:
        target.collection.add(document)


def _rows(name: str, data: bytes, column: str | None) -> Iterator[Document | Request | Failure]:
    from engine.files.formats import read_documents

    return read_saved(name, data) or read_documents(name, data, column=column)


def _take(files: list[tuple[str, bytes]], column: str | None = None) -> None:
    from engine.files.tables import AmbiguousColumn

    target = Shelf(Collection()) if _shelf().is_examples else _shelf()
    target.faults, target.stopped, target.column_question = [], False, None
    for name, data in files:
        try:
            for row in _rows(name, data, column):
                if isinstance(row, Failure):
                    target.faults.append(row.error)
                elif isinstance(row, Document):
                    _add_saved(target, row)
                elif target.collection.find(row.id, row.text) is None:
                    target.waiting.append(row)
        except AmbiguousColumn as question:
            target.column_question = target.column_question or ([], list(question.columns))
            target.column_question[0].append((name, data))
        except ChemLensError as error:
            target.faults.append(str(error))
    if target.collection or target.waiting:
        state.workspace().shelf = target
    else:
        _shelf().faults, _shelf().column_question = target.faults, target.column_question


def _uploader() -> None:
    # A new key empties the uploader, so that no file is added twice.
    number = st.session_state.get("uploads", 0)

    def take() -> None:
        st.session_state["uploads"] = number + 1
        _take([(upload.name, upload.getvalue()) for upload in st.session_state[f"collection_files_{number}"]])

    st.file_uploader(
        "Add many procedures (CSV, Excel, JSON, text, PDF, Word, HTML, XML), or open a saved collection",
        accept_multiple_files=True,
        key=f"collection_files_{number}",
        on_change=take,
    )
    if question := _shelf().column_question:
        files, columns = question
        st.selectbox(
            f"Which column of {escape(files[0][0])} holds the text?",
            columns,
            index=None,
            key=f"collection_column_{number}",
            on_change=lambda: _take(files, st.session_state[f"collection_column_{number}"]),
        )


def _analyse_waiting(current: Shelf) -> None:
    """Any click ends this run at its next redraw. What is done by then is kept, and the next run goes on."""
    total = len(current.collection) + len(current.waiting)
    bar = st.progress(len(current.collection) / total, f"Reading {total:,} texts")
    st.button("Stop reading", on_click=setattr, args=(current, "stopped", True))
    state.load_models()
    from engine.pipeline import analyze_many

    options, drawn = state.options(), time.monotonic()
    # Streamlit starts the next run while the ended one is still inside a batch.
    with current.reading:
        try:
            for result in analyze_many(tuple(current.waiting), **options._asdict()):
                if current.stopped:
                    break
                if isinstance(result, Failure):
                    current.faults.append(f"{result.id}: {result.error}")
                else:
                    current.collection.add(result)
                current.waiting.popleft()
                if time.monotonic() - drawn > _REDRAW_SECONDS:
                    done, drawn = total - len(current.waiting), time.monotonic()
                    bar.progress(max(done, 0) / total, f"Read {done:,} of {total:,} texts")
        except ChemLensError as error:
            current.faults.insert(0, str(error))
            current.stopped = True


def _show_faults(faults: list[str]) -> None:
    if faults:
        st.warning(escape(faults[0]))
    if len(faults) > 1:
        with st.expander(f"{len(faults) - 1:,} more could not be read"):
            st.text("\n".join(faults[1:_MOST_FAULTS_SHOWN]))


def _take_corrections(collection: Collection) -> None:
    """The workspace's corrected documents stand in for the collection's own copies."""
    for work in list(state.workspace().works.values()):
        index = collection.find(work.request.id, work.request.text) if work.is_corrected else None
        if index is not None and collection[index].corrections != (document := state.document_of(work)).corrections:
            collection[index] = document


def _show_summary(current: Shelf) -> None:
    count = len(current.collection)
    summary = f"The {count} examples, until you add your own." if current.is_examples else f"Texts read: {count:,}."
    st.markdown(summary + f" Stopped with {len(current.waiting):,} unread." * bool(current.waiting))
    with st.container(horizontal=True):
        if current.waiting:
            st.button("Go on", type="primary", on_click=setattr, args=(current, "stopped", False))
        saved = current.collection.saved
        st.download_button("Save the collection", saved, "collection.jsonl", on_click="ignore", disabled=not count)
        if not current.is_examples:
            st.button("Clear", on_click=_clear)
        if state.workspace().cleared:
            st.button("Undo Clear", on_click=_undo_clear)


def load_collection() -> Shelf:
    """Draws the uploader, the progress and the summary."""
    upload_side, summary_side = st.columns([3, 2], gap="medium", vertical_alignment="bottom")
    with upload_side:
        _uploader()
    current = _shelf()
    slot = summary_side.empty()
    if current.waiting and not current.stopped:
        with slot.container(height=88, border=False, horizontal=True, vertical_alignment="center"):
            _analyse_waiting(current)
    _take_corrections(current.collection)
    with slot.container():
        _show_summary(current)
    with st.container():
        _show_faults(current.faults)
    return current
