"""The published scores beside the papers'."""

from collections.abc import Iterable, Mapping

import streamlit as st

from engine.entity_typing.variants import variant_names
from engine.evaluation import papers
from engine.evaluation.anaphora_records import AnaphoraScores
from engine.evaluation.published import DISTANT, published
from engine.evaluation.typing_records import TypingScores
from engine.render.compare import score_charts
from engine.render.compare.score_charts import MEASURES, Matching, Measure
from pages.widgets.common.chart import show_chart
from pages.widgets.common.escaping import escape

_MATCHINGS: dict[Matching, str] = {
    "closed": "Exact spans, with chains of “refers to” closed, as in the paper.",
    "surface": "Exact spans, direct links only. The paper gives no such figure.",
    "relaxed": "Overlapping spans accepted, with chains closed. The paper gives no such figure for dev.",
}
_INTERVALS = "Whiskers are 95% bootstrap intervals."


def _show_protocols(ours: Iterable[TypingScores]) -> None:
    by_protocol: dict[str, list[str]] = {}
    for scores in ours:
        by_protocol.setdefault(scores.protocol, []).append(scores.variant.removeprefix(DISTANT))
    for protocol, variants in by_protocol.items():
        st.caption(f"**{escape(', '.join(variants))}**: {escape(protocol)}")


def show_typing_breakdown(scores: TypingScores, measure: Measure, key: str) -> None:
    type_side, link_side = st.container(key=f"stacks_when_narrow_{key}").columns(2, gap="large")
    with type_side:
        st.markdown("**By type**, with the number of labelled mentions")
        show_chart(score_charts.per_type_chart(scores), key=f"{key}_by_type")
    with link_side:
        st.markdown("**By whether a structure was found**")
        show_chart(score_charts.linked_chart(scores, measure), key=f"{key}_by_link")


def _show_typing(ours: Mapping[str, TypingScores], measure: Measure) -> None:
    shipped = {name: ours[name] for name in variant_names() if name in ours}
    distant = {name.removeprefix(DISTANT): scores for name, scores in ours.items() if name.startswith(DISTANT)}
    models_side, ablation_side = st.container(key="stacks_when_narrow").columns(2, gap="large")
    with models_side:
        st.subheader("The paper's models (Table II)", anchor=False)
        show_chart(score_charts.typing_table(papers.TABLE_II_TEST, "test", shipped, measure), key="table_ii")
        st.caption(f"{_INTERVALS} Ours learn from other labels than the paper's, with a smaller encoder.")
        _show_protocols(shipped.values())
    with ablation_side:
        st.subheader("The ablation (Table III)", anchor=False)
        ablated = {name: scores for name, scores in shipped.items() if name in papers.TABLE_III}
        show_chart(score_charts.typing_table(papers.TABLE_III, "dev", ablated, measure), key="table_iii")
        st.caption("The paper gives its ablation on dev alone, so only the differences between rows compare.")
        if distant:
            st.subheader("Trained on the paper's own labels", anchor=False)
            table = {name: row for name, row in papers.TABLE_II.items() if name in distant}
            show_chart(score_charts.typing_table(table, "dev", distant, measure), key="distant_labels")
            _show_protocols(distant.values())
    if shipped:
        st.subheader("One model in detail", anchor=False)
        variant = st.selectbox("Model in detail", list(shipped), label_visibility="collapsed", width=250)
        show_typing_breakdown(shipped[variant], measure, "published")


def show_confusion(scores: AnaphoraScores, key: str) -> None:
    show_chart(score_charts.confusion_chart(scores), key=key)
    st.caption(f"Direct links in {escape(scores.split)}. A link with a wrong end counts once in each “no link”.")


def _show_anaphora(ours: Mapping[str, AnaphoraScores], matching: Matching) -> None:
    relation_side, confusion_side = st.container(key="stacks_when_narrow").columns(2, gap="large")
    with relation_side:
        st.subheader("By relation (Table 6)", anchor=False)
        chart = score_charts.relations_chart(list(ours.values()), matching, with_paper=matching == "closed")
        show_chart(chart, key="table_6")
        protocols = " ".join(dict.fromkeys(escape(scores.protocol) for scores in ours.values()))
        st.caption(f"{_MATCHINGS[matching]} {_INTERVALS} {protocols}")
    if ours:
        with confusion_side:
            st.subheader("What is taken for what", anchor=False)
            resolver = st.selectbox("Resolver", list(ours), label_visibility="collapsed", width=250)
            show_confusion(ours[resolver], "confusion")


def show_benchmarks() -> None:
    scores = published()
    for fault in scores.faults:
        st.warning(escape(fault))
    row = st.container(horizontal=True)
    tasks = ["Types (CHEMET)", "Links (ChEMU-Ref)"]
    is_typing = row.segmented_control("Benchmark", tasks, default=tasks[0], required=True) == tasks[0]
    if not (scores.typing if is_typing else scores.anaphora):
        st.info("No scores of ours are installed, so only the paper's are shown; `chemlens evaluate` writes them.")
    if is_typing:
        measure = row.segmented_control(
            "Measure", list(MEASURES), format_func=MEASURES.__getitem__, default="micro_f1", required=True
        )
        _show_typing(scores.typing, measure)
    else:
        matching = row.segmented_control(
            "Matching", list(_MATCHINGS), format_func=str.capitalize, default="closed", required=True
        )
        _show_anaphora(scores.anaphora, matching)
