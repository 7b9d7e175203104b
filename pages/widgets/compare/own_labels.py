"""Scores a model on the user's own labelled data, and shows its errors beside the labels."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from typing import Any, TypeVar

import streamlit as st

from engine.anaphora.resolvers import resolver_names
from engine.datasets import chemet
from engine.document import Edge
from engine.entity_typing.variants import variant_names
from engine.errors import ChemLensError
from engine.evaluation import anaphora, typing
from engine.evaluation.anaphora_records import OVERALL, AnaphoraScores, SnippetResult
from engine.evaluation.typing_records import MentionResult, TypingScores
from engine.render.arcs.arcs import edges_in
from engine.render.common import palette
from engine.render.common.phrases import shorten
from engine.render.compare import comparison, score_charts
from engine.spans import Span
from pages.widgets.common import state
from pages.widgets.common.arcs import show_arcs
from pages.widgets.common.chart import show_chart
from pages.widgets.common.escaping import escape
from pages.widgets.common.markup import show_markup
from pages.widgets.common.paging import page_of
from pages.widgets.compare.scores import show_confusion, show_typing_breakdown

_ERRORS_A_PAGE = 15
_MOST_RESULTS_KEPT = 4
_CHEMET_ROW = re.compile(rb'"\0?a\0?n\0?n\0?o\0?t\0?a\0?t\0?i\0?o\0?n\0?s\0?"[\s\0]*:')  # in UTF-16 too

Progress = Callable[[int, int], object]
_Scored = TypeVar("_Scored")


def _scored_once(model: str, score: Callable[[Progress], _Scored]) -> _Scored:
    results: dict[str, Any] = st.session_state["labelled_results"]
    if model not in results:
        state.load_models()
        bar = st.progress(0.0, "Scoring")
        try:
            results[model] = score(lambda done, total: bar.progress(done / total, f"Scored {done:,} of {total:,}"))
        finally:
            bar.empty()
        if len(results) > _MOST_RESULTS_KEPT:
            del results[next(iter(results))]
    scored: _Scored = results[model]
    return scored


def _with_interval(value: float, interval: tuple[float, float]) -> str:
    return "**{:.1f}** (95% interval {:.1f} to {:.1f})".format(value, *interval)


def _show_typing(scores: TypingScores, results: Sequence[MentionResult]) -> None:
    overall = scores.overall
    st.markdown(
        f"Micro-F1 {_with_interval(overall.micro_f1, overall.micro_f1_interval)} and accuracy "
        f"{_with_interval(overall.accuracy, overall.accuracy_interval)}, "
        f"on {overall.mentions:,} mentions in {escape(scores.split)}."
    )
    with st.expander("Scores in detail"):
        show_typing_breakdown(scores, "micro_f1", "uploaded")
    wrong = [result for result in results if result.gold != result.predicted]
    if not wrong:
        st.info("The model agrees with every label that was scored.")
        return
    st.subheader(f"Errors: {len(wrong):,}", anchor=False)
    types = sorted({each for result in wrong for each in result.gold ^ result.predicted}, key=palette.type_name)
    type_id = st.selectbox("Errors about", types, None, palette.type_name, placeholder="Any type", width=300)
    wrong = [result for result in wrong if type_id is None or type_id in result.gold ^ result.predicted]
    table = st.container()
    shown = page_of(len(wrong), _ERRORS_A_PAGE, f"errors_page_{len(wrong)}")
    with table:
        markup = comparison.typing_errors(wrong[shown.start : shown.stop])
        show_markup(markup, key="typing_errors", css=comparison.style())


def _show_snippet(result: SnippetResult) -> None:
    document = result.document
    whole = Span(0, len(document.text))
    found = edges_in(document, whole)
    tags = {edge: "extra" for edge in found if (edge.type, edge.anaphor, edge.antecedent) in result.spurious}
    missed = [Edge(*link, 1.0, "in the labels") for link in result.missed if link.anaphor and link.antecedent]
    lost = len(result.missed) - len(missed)
    st.caption(
        "“Missed” arcs are only in the labels, “extra” ones only in the model's output, and the rest in both."
        + f" Labelled links that lack an end, and cannot be drawn: {lost}." * bool(lost)
    )
    show_arcs(document, whole, found + missed, key="error_arcs", tags=tags | dict.fromkeys(missed, "missed"))


def _show_anaphora(scores: AnaphoraScores, results: Sequence[SnippetResult]) -> None:
    closed, surface = scores.closed[OVERALL], scores.surface[OVERALL]
    st.markdown(
        f"Closed F1 {_with_interval(closed.f1, closed.interval)} and surface F1 "
        f"{_with_interval(surface.f1, surface.interval)}, on {surface.gold:,} labelled links, "
        f"which close to {closed.gold:,}, in {escape(scores.split)}."
    )
    with st.expander("Scores in detail"):
        relation_side, confusion_side = st.container(key="stacks_when_narrow").columns(2, gap="large")
        with relation_side:
            show_chart(score_charts.relations_chart([scores], "closed", with_paper=False), key="uploaded_relations")
        with confusion_side:
            show_confusion(scores, "uploaded_confusion")
    wrong = [result for result in results if result.missed or result.spurious]
    if not wrong:
        st.info("The model agrees with every label.")
        return
    st.subheader(f"Texts with errors: {len(wrong):,}", anchor=False)
    titles = [
        f"{number}. {shorten(each.document.id or '', 60)}: {len(each.missed)} missed, {len(each.spurious)} extra"
        for number, each in enumerate(wrong, 1)
    ]
    _show_snippet(wrong[titles.index(st.selectbox("Text with errors", titles, label_visibility="collapsed"))])


def _score(files: Mapping[str, bytes]) -> None:
    split = shorten(next(iter(files)), 40) + f" and {len(files) - 1} more" * (len(files) > 1)
    typed = [
        name for name, data in files.items() if name.lower().endswith((".json", ".jsonl")) and _CHEMET_ROW.search(data)
    ]
    if typed and len(typed) < len(files):
        raise ChemLensError(f"{typed[0]} has type labels and the other files do not; upload one kind at a time.")
    model = st.selectbox("Model to score", variant_names() if typed else resolver_names(), width=300)

    sentences = [sentence for name in typed for sentence in chemet.load_sentences(name, files[name])]
    if warning := typing.unscored_labels(sentences):
        st.warning(escape(warning))

    def score_types(progress: Progress) -> tuple[TypingScores, list[MentionResult]]:
        return typing.evaluate(sentences, model, split=split, progress=progress)

    def score_links(progress: Progress) -> tuple[AnaphoraScores, list[SnippetResult]]:
        return anaphora.evaluate(anaphora.load_snippets(files), model, split=split, progress=progress)

    if typed:
        _show_typing(*_scored_once(model, score_types))
    else:
        _show_anaphora(*_scored_once(model, score_links))


def _take_files() -> None:
    # Kept apart from the uploader, which empties when the user looks at another tab.
    files: dict[str, bytes] = {}
    for upload in st.session_state["labelled_uploads"]:
        names = (f"({number}) " * (number > 1) + upload.name for number in count(1))
        files[next(name for name in names if name not in files)] = upload.getvalue()
    st.session_state.update(labelled_files=files, labelled_results={})


def show_upload() -> None:
    st.file_uploader(
        "CHEMET JSON, ChEMU-Ref JSON Lines, or brat's .txt and .ann files",
        accept_multiple_files=True,
        key="labelled_uploads",
        on_change=_take_files,
    )
    if files := st.session_state.get("labelled_files"):
        _score(files)
    else:
        st.caption("Score any model on labels of your own, and read its errors beside them. Nothing is stored.")
