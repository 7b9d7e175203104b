"""Where the text comes from: an example, the text box or a file."""

from collections.abc import Callable, Sequence
from itertools import islice

import streamlit as st

from engine.document import Document, Failure, Request
from engine.errors import ChemLensError
from engine.examples import EXAMPLES
from engine.render.common.phrases import phrase, shorten
from engine.serialization import from_json
from engine.spans import Span
from pages.widgets.common import state
from pages.widgets.common.escaping import escape, show_error
from pages.widgets.common.work import Work, key_of

_MOST_ROWS = 2_000
_MOST_WARNINGS = 3
_OPTION_CHARACTERS = 90
# Streamlit sends a text area's value only on Ctrl+Enter or when it loses focus.
_READ_ON_PASTE = """export default () => {
  const send = ({ target }) => {
    const keys = new KeyboardEvent("keydown", { key: "Enter", ctrlKey: true, bubbles: true });
    if (target.matches(".st-key-draft textarea")) setTimeout(() => target.dispatchEvent(keys));
  };
  document.addEventListener("paste", send);
  return () => document.removeEventListener("paste", send);
};"""


def _title(work: Work) -> str:
    request, count = work.request, len(work.request.corrections)
    name = request.id or shorten(_opening(request.text, Span(0, len(request.text))), 60)
    return name + " (corrected)" * bool(count)


def example_picker() -> None:
    """The examples, and after them the user's own documents, the latest first."""
    by_title: dict[str, Request] = {str(example.id): example for example in EXAMPLES}
    examples = set(map(key_of, EXAMPLES))
    for work in reversed(list(state.workspace().works.values())):
        if key_of(work.request) not in examples:
            title = f"Yours: {_title(work)}"
            by_title[f"{title} · {len(by_title)}" if title in by_title else title] = work.request
    shown = key_of(state.current_request())
    st.session_state["example"] = shown[0] if shown in examples else None

    def choose() -> None:
        if title := st.session_state["example"]:
            state.set_request(by_title[title])
            if key_of(by_title[title]) not in examples:
                _fill_box()

    st.selectbox(
        "Example",
        by_title,
        key="example",
        on_change=choose,
        placeholder="Examples and your texts" if len(by_title) > len(examples) else "Try an example",
        label_visibility="collapsed",
        width=250,
    )


def _fill_box() -> None:
    """With the current text if that was typed. A file empties it, so that Read cannot replace the file unseen."""
    work = state.current_work()
    is_typed = work.request.id is None
    st.session_state["draft"] = work.request.text if is_typed else ""
    state.workspace().typed = work if is_typed else None


def text_box(height: int) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.text_area(
            "Your text",
            key="draft",
            persist_state="session",
            on_change=_read_draft,
            placeholder="Paste a procedure of your own here",
            label_visibility="collapsed",
            height=height,
        )
        st.button("Read", type="primary", on_click=_read_draft)
        st.components.v2.component("chemlens_read_on_paste", js=_READ_ON_PASTE)(key="read_on_paste", width="content")


def _read_draft() -> None:
    draft = st.session_state["draft"]
    if not draft.strip():
        st.session_state["notice"] = "The text box is empty; paste a procedure into it, or choose an example."
    elif draft != state.current_request().text:
        state.set_text(draft)


def file_opener() -> None:
    upload = st.file_uploader(
        "Text, Markdown, PDF, Word, HTML, XML, CSV, Excel, JSON, or a saved analysis",
        key="upload",
        on_change=_open_upload,
    )
    if upload and (columns := st.session_state.get("columns")):
        st.selectbox("Which column holds the text?", columns, index=None, key="column", on_change=_open_column)


def _open_column() -> None:
    _open_upload(st.session_state["column"])


def _open_upload(column: str | None = None) -> None:
    from engine.files.formats import read_documents
    from engine.files.json_lines import is_array
    from engine.files.tables import AmbiguousColumn

    upload = st.session_state["upload"]
    if column is None:
        st.session_state["columns"] = []
    if upload is None:
        return
    try:
        if upload.name.lower().endswith(".json") and not is_array(upload.getvalue()[:100]):
            state.open_document(from_json(upload.getvalue(), upload.name))
            _fill_box()
            return
        rows = list(islice(read_documents(upload.name, upload.getvalue(), column=column), _MOST_ROWS + 1))
    except AmbiguousColumn as question:
        st.session_state["columns"] = question.columns
        return
    except ChemLensError as error:
        st.session_state["notice"] = str(error)
        return
    requests = [row for row in rows[:_MOST_ROWS] if isinstance(row, Request)]
    if requests:
        state.set_request(requests[0], requests)
        _fill_box()
    if failures := [row.error for row in rows if isinstance(row, Failure)]:
        others = f" Rows that could not be read: {len(failures):,}." if len(failures) > 1 else ""
        st.session_state["notice"] = failures[0] + others
    elif len(rows) > _MOST_ROWS:
        st.session_state["notice"] = (
            f"Only the first {_MOST_ROWS:,} texts of {upload.name} are listed here; use `chemlens analyze` for all."
        )


def show_notice() -> None:
    """Says, once, why the last input was refused."""
    if notice := st.session_state.pop("notice", None):
        show_error(notice)


def show_warnings(document: Document) -> None:
    for warning in document.warnings[:_MOST_WARNINGS]:
        st.warning(escape(warning))
    if own := [name for name, setting in state.current_work().own_models.values() if name != setting]:
        st.caption(escape(f"This analysis keeps its own {' and '.join(own)}, until you change Settings."))


def part_pickers(document: Document, *, is_whole: bool) -> None:
    """Steps through the texts of an opened file, and the outline of a long document unless the page shows all of it."""
    rows, request = state.current_work().rows, state.current_request()
    row = next((at for at, row in enumerate(rows) if (row.id, row.text) == (request.id, request.text)), None)
    if len(rows) > 1 and row is not None:
        openings = [f"{row.id}: {_opening(row.text, Span(0, len(row.text)))}" for row in rows]
        _stepper("Text", openings, row, lambda index: state.set_request(rows[index], rows))
    if len(parts := state.pages_of(document)) > 1 and not is_whole:
        from engine.overview import outline

        titles = zip(outline(document, parts), parts, strict=True)
        entries = [
            shorten(title, 2 * _OPTION_CHARACTERS) if title else _opening(document.text, part) for title, part in titles
        ]
        _stepper("Outline", entries, parts.index(state.current_procedure(document)), state.set_procedure)


def _opening(text: str, span: Span) -> str:
    start = Span(span.start, min(span.end, span.start + 2 * _OPTION_CHARACTERS))
    return shorten(phrase(text, [start]), _OPTION_CHARACTERS)


def _stepper(noun: str, openings: Sequence[str], index: int, go_to: Callable[[int], None]) -> None:
    key, count = f"stepper_{noun}", len(openings)
    st.session_state[key] = index
    with st.container(horizontal=True, vertical_alignment="center"):
        st.selectbox(
            noun,
            range(count),
            format_func=lambda at: f"{openings[at]}  ({at + 1:,} of {count:,})",
            key=key,
            on_change=lambda: go_to(st.session_state[key]),
            label_visibility="collapsed",
        )
        st.button("Previous", key=f"{key}_back", disabled=index == 0, on_click=go_to, args=(index - 1,))
        st.button("Next", key=f"{key}_on", disabled=index == count - 1, on_click=go_to, args=(index + 1,))
        if noun == "Outline" and st.button("Whole document", type="tertiary"):
            st.switch_page("pages/document.py")
