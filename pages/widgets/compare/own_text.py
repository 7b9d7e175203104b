"""Sets typing variants, and then resolvers, beside each other on the user's own text."""

import time
from collections.abc import Sequence

import streamlit as st

from engine.anaphora.resolvers import resolver_names
from engine.document import Chemical, Document, Edge
from engine.entity_typing.variants import VARIANTS, variant_names
from engine.errors import ChemLensError
from engine.render.arcs.arcs import edges_in
from engine.render.compare import comparison
from engine.spans import Span
from pages.widgets.common import state
from pages.widgets.common.arcs import show_arcs
from pages.widgets.common.escaping import escape, show_error
from pages.widgets.common.markup import show_markup

_FIRST_VARIANTS = ("grounded", "tuned", "rules", "full")


@st.cache_resource(scope="session", max_entries=32, hash_funcs={Chemical: repr}, show_spinner=False)
def _run(text: str, chemicals: Sequence[Chemical], variant: str) -> comparison.Run | str:
    """A refusal is kept too, since a download may have taken long to fail."""
    from engine.entity_typing import typer

    try:
        typer.warm_up(variant)
    except ChemLensError as error:
        return str(error)
    started = time.perf_counter()
    (typed,) = typer.type_chemicals([(text, chemicals)], variant)
    return comparison.Run(typed, time.perf_counter() - started)


def show_variants(document: Document) -> None:
    procedure = state.current_procedure(document)
    chemicals = [chemical for chemical in document.chemicals if procedure.holds(chemical.span)]
    variants = st.multiselect(
        "Typing models",
        variant_names(),
        _FIRST_VARIANTS,
        key="compared_variants",
        persist_state="session",
        help="\n".join(f"- `{name}`: {variant.summary}" for name, variant in VARIANTS.items()),
    )
    if not chemicals or not variants:
        st.info("Choose one or more models." if chemicals else "No chemicals were found in this text.")
        return
    runs, faults = {}, []
    with st.container():
        for variant in variants:
            with st.spinner(f"Loading and running {escape(variant)}", show_time=True):
                run = _run(document.text, chemicals, variant)
            if isinstance(run, str):
                faults.append(run)
            else:
                runs[variant] = run
        for fault in dict.fromkeys(faults):
            show_error(fault)
    if runs:
        st.caption(
            "Each model's own probability, tinted where it gives the type, by CHEMET's labelling conventions. "
            "A model is quicker on molecules that it has just seen."
        )
        show_markup(comparison.variant_grid(runs), key="variant_grid", css=comparison.style())


@st.cache_resource(scope="session", max_entries=8, show_spinner="Running the resolver")
def _resolved(text: str, resolver: str) -> Document:
    state.load_models()
    from engine import analyze

    document: Document = analyze(text, anaphora=resolver)
    return document


def _by_link(document: Document) -> dict[object, Edge]:
    edges = edges_in(document, Span(0, len(document.text)))
    return {(edge.type, edge.anaphor, edge.antecedent): edge for edge in edges}


def show_resolvers(document: Document) -> None:
    text = state.current_procedure(document).of(document.text)
    learned = [name for name in resolver_names() if name != "rules"]
    other = st.selectbox("Beside `rules`", learned, width=250) if len(learned) > 1 else learned[0]
    theirs, by_rules = (_by_link(_resolved(text, name)) for name in (other, "rules"))
    groups = {
        "Shared": [edge for link, edge in theirs.items() if link in by_rules],
        f"{other} only": [edge for link, edge in theirs.items() if link not in by_rules],
        "rules only": [edge for link, edge in by_rules.items() if link not in theirs],
    }
    shown = st.pills(
        "Links to show",
        list(groups),
        default=list(groups),
        selection_mode="multi",
        format_func=lambda name: f"{escape(name)}: {len(groups[name])}",
        label_visibility="collapsed",
    )
    st.caption("An arc that only one resolver found says so in its label. The faint ones were found by both.")
    tags = {edge: name for name in shown if name != "Shared" for edge in groups[name]}
    edges = [edge for name in shown for edge in groups[name]]
    show_arcs(_resolved(text, other), Span(0, len(text)), edges, key="resolver_arcs", tags=tags)
