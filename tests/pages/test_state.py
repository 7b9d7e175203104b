"""The session's analysis, without a browser."""

import subprocess
import sys

import pytest
from streamlit.testing.v1 import AppTest

import engine
from engine.document import Document
from engine.examples import EXAMPLES
from pages.widgets.common.work import Options, Work


def whole_app():
    import streamlit_app

    streamlit_app.main()


@pytest.fixture
def analysed(monkeypatch):
    """The texts that have been through the pipeline."""
    texts, analyze = [], engine.analyze
    monkeypatch.setattr(engine, "analyze", lambda text, **options: texts.append(text) or analyze(text, **options))
    return texts


@pytest.fixture
def app(analysed):
    return AppTest.from_function(whole_app, default_timeout=120).run()


def test_a_text_is_analysed_once_and_as_the_api_would(app, analysed):
    app.toggle(key="show_links").set_value(False).run()
    assert analysed == [EXAMPLES[0].text]
    assert app.session_state["work"].job.result.result() == engine.analyze(EXAMPLES[0].text, id=EXAMPLES[0].id)


def test_every_example_shows_typed_structures(app):
    for example in EXAMPLES:
        app.selectbox(key="example").select(example.id).run()
        document = app.session_state["work"].job.result.result()
        assert not app.exception
        assert document.text == example.text
        assert sum(bool(chemical.smiles and chemical.types) for chemical in document.chemicals) >= 3


def test_a_text_past_the_limit_is_refused_and_kept(app):
    text = "word " * 200_001
    app.text_area(key="draft").set_value(text).run()
    assert "limit" in app.error[0].value
    assert app.text_area(key="draft").value == text


def test_an_opened_analysis_is_not_analysed_again(analysed):
    def opened(document):
        import streamlit as st

        from pages.widgets.common import state

        state.open_document(document)
        st.text(state.current_document().text)

    app = AppTest.from_function(opened, args=(Document(text="saved earlier"),)).run()
    assert app.text[0].value == "saved earlier"
    assert not analysed


def test_the_first_paint_does_not_wait_for_torch():
    widgets = ", ".join(
        f"pages.widgets.{name}" for name in ("common.header", "common.arcs", "read.card", "read.corrections")
    )
    check = f"import sys, streamlit_app, {widgets}; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


def test_an_analysis_goes_on_when_its_page_is_left(analysed):
    work = Work(EXAMPLES[1])
    started = work.analysis(Options())
    assert work.analysis(Options()) is started
    assert started.result.result(120).text == EXAMPLES[1].text and analysed == [EXAMPLES[1].text]
