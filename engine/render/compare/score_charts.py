"""Our scores beside the papers'. Every bar names its split and protocol."""

import textwrap
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

import plotly.graph_objects as go

from engine.evaluation import papers
from engine.evaluation.anaphora_records import NO_RELATION, OVERALL, AnaphoraScores
from engine.evaluation.typing_records import Score, TypingScores
from engine.render.common import charts, palette

Measure = Literal["micro_f1", "accuracy"]
Matching = Literal["closed", "surface", "relaxed"]
MEASURES: dict[Measure, str] = {"micro_f1": "Micro-F1", "accuracy": "Accuracy"}
_SECOND = "#12a07a"
_OWN_ROWS = {"grounded": "The default", "tuned": "With rule features", "rules": "The labelling rules alone"}
_PAPER_TYPING = "SciBERT where there is an encoder, trained on the paper's distant labels."
_PAPER_ANAPHORA = "ChEMU-Ref dev. Exact match with coreference chains closed; the rules were evaluated on this split."


class Bar(NamedTuple):
    row: str
    value: float
    source: str
    interval: tuple[float, float] | None = None


class Series(NamedTuple):
    name: str
    colour: str
    bars: Sequence[Bar]


def _hover(bar: Bar) -> str:
    bounds = " (95% interval {:.1f} to {:.1f})".format(*bar.interval) if bar.interval else ""
    return "<br>".join([f"<b>{bar.value:.1f}</b>{bounds}", *map(charts.label, textwrap.wrap(bar.source, 55))])


def _trace(series: Series) -> go.Bar:
    bars = series.bars
    bounds = [bar.interval or (bar.value, bar.value) for bar in bars]
    whiskers = {
        "array": [high - bar.value for bar, (_, high) in zip(bars, bounds, strict=True)],
        "arrayminus": [bar.value - low for bar, (low, _) in zip(bars, bounds, strict=True)],
        "visible": any(bar.interval for bar in bars),
        "color": "#7d8794",
        "thickness": 1.5,
    }
    return go.Bar(
        name=charts.label(series.name),
        y=[bar.row for bar in bars],
        x=[bar.value for bar in bars],
        orientation="h",
        marker_color=charts.tint(series.colour, 0.6),
        error_x=whiskers,
        texttemplate=" %{x:.1f}",
        textposition="auto",
        insidetextanchor="start",
        textangle=0,
        constraintext="none",
        hovertext=[_hover(bar) for bar in bars],
        hoverinfo="text",
    )


def _bar_chart(all_series: Sequence[Series], title: str, *, deep: int = 1) -> go.Figure:
    """`deep` is the most bars that a row has."""
    shown = [series for series in all_series if series.bars]
    rows = list(dict.fromkeys(bar.row for series in shown for bar in series.bars))
    figure = charts.figure(80 + 20 * len(shown) + len(rows) * (10 + 21 * deep), *map(_trace, shown))
    figure.update_layout(showlegend=True, bargap=0.22, font_size=13)
    figure.update_yaxes(categoryorder="array", categoryarray=rows)
    return figure.update_xaxes(title=f"{title} (%)", range=[0, 100], showgrid=True)


def _typing_bar(row: str, scores: TypingScores, score: Score, measure: Measure) -> Bar:
    source = f"{scores.split}, {score.mentions:,} mentions. {scores.protocol}"
    return Bar(row, getattr(score, measure), source, getattr(score, f"{measure}_interval"))


def _typing_name(scores: TypingScores) -> str:
    return f"ChemLens, {scores.split}"


def typing_table(
    table: Mapping[str, papers.TypingRow], split: str, ours: Mapping[str, TypingScores], measure: Measure
) -> go.Figure:
    """`table` is the paper's, on `split`. Those of `ours` that are in no paper get a row of their own."""
    own = {name: words for name, words in _OWN_ROWS.items() if name in ours}
    rows = {
        name: f"{words}<br><i>{name}</i>" for name, words in (own | {n: row.name for n, row in table.items()}).items()
    }
    series: dict[str, list[Bar]] = {}
    for variant, row in rows.items():
        if scores := ours.get(variant):
            series.setdefault(_typing_name(scores), []).append(_typing_bar(row, scores, scores.overall, measure))
    theirs = [
        Bar(rows[variant], getattr(row, measure), f"CHEMET {split}. {_PAPER_TYPING}") for variant, row in table.items()
    ]
    drawn = [Series(name, charts.OURS, bars) for name, bars in series.items()]
    figure = _bar_chart(
        [*drawn, Series(f"{papers.TYPING_PAPER}, {split}", charts.THEIRS, theirs)], MEASURES[measure], deep=2
    )
    figure.update_traces(offsetgroup="ours")
    figure.data[-1].offsetgroup = "theirs"
    return figure


def linked_chart(scores: TypingScores, measure: Measure) -> go.Figure:
    groups = {"All": scores.overall, "With a structure": scores.linked, "Without one": scores.unlinked}
    bars = [
        _typing_bar(f"{name} ({score.mentions:,})", scores, score, measure)
        for name, score in groups.items()
        if score.mentions
    ]
    return _bar_chart([Series(_typing_name(scores), charts.OURS, bars)], MEASURES[measure], deep=2)


def per_type_chart(scores: TypingScores) -> go.Figure:
    bars = [
        Bar(
            f"{charts.label(palette.type_name(type_id))} ({score.gold:,})",
            score.f1,
            f"Precision {score.precision:.1f}, recall {score.recall:.1f}. {scores.split}. {scores.protocol}",
        )
        for type_id, score in sorted(scores.per_type.items(), key=lambda item: -item[1].gold)
        if score.gold
    ]
    return _bar_chart([Series(_typing_name(scores), charts.OURS, bars)], "F1")


_RESOLVER_COLOURS = {"rules": charts.OURS, "transformer": "#9b6bd3"}
_RELATION_WORDS: dict[str, str] = {name: relation.words for name, relation in palette.RELATIONS.items()}


def relations_chart(ours: Sequence[AnaphoraScores], matching: Matching, *, with_paper: bool) -> go.Figure:
    rows = {OVERALL: "<b>All relations</b>"}
    rows |= {name: f"{relation.words}<br><i>{relation.formal}</i>" for name, relation in palette.RELATIONS.items()}
    series = []
    for scores in ours:
        bars = [
            Bar(
                rows[name],
                score.f1,
                f"Precision {score.precision:.1f}, recall {score.recall:.1f}, {score.gold:,} labelled. "
                f"{scores.split}, {matching}. {scores.protocol}",
                score.interval,
            )
            for name in rows
            if (score := getattr(scores, matching)[name]).gold
        ]
        colour = _RESOLVER_COLOURS.get(scores.resolver, _SECOND)
        series.append(Series(f"ChemLens {scores.resolver}, {scores.split}", colour, bars))
    if with_paper:
        bars = [
            Bar(rows[name], row.f1, f"Precision {row.precision:.1f}, recall {row.recall:.1f}. {_PAPER_ANAPHORA}")
            for name, row in papers.TABLE_6.items()
        ]
        series.append(Series(f"{papers.ANAPHORA_PAPER}, dev", charts.THEIRS, bars))
    return _bar_chart(series, f"{matching.capitalize()} F1", deep=max(len(series), 2))


def confusion_chart(scores: AnaphoraScores) -> go.Figure:
    """Shaded by share of the row, so that rare relations show too."""
    names = {**_RELATION_WORDS, NO_RELATION: "no link"}
    counts = [[scores.confusion[gold][found] for found in names] for gold in names]
    trace = go.Heatmap(
        x=list(names.values()),
        y=list(names.values()),
        z=[[count / (sum(row) or 1) for count in row] for row in counts],
        zmin=0,
        zmax=1,
        text=[[f"{count:,}" if count else "" for count in row] for row in counts],
        texttemplate="%{text}",
        hovertemplate="Labelled “%{y}”, found “%{x}”: %{z:.0%} of the row<extra></extra>",
        colorscale=[[0, charts.tint(charts.OURS, 0.05)], [1, charts.tint(charts.OURS, 0.7)]],
        showscale=False,
        xgap=2,
        ygap=2,
    )
    figure = charts.figure(440, trace).update_xaxes(title="Found", showgrid=False)
    return figure.update_yaxes(title="Labelled", showgrid=False)
