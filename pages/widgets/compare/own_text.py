"""Sets typing variants, and then resolvers, beside each other on the user's own text."""

import time
from collections.abc import Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.anaphora.resolvers import resolver_names
from engine.document import Chemical, Document, Edge
from engine.entity_typing.variants import VARIANTS, card_of, variant_names
from engine.errors import ChemLensError
from engine.render.arcs.arcs import edges_in
from engine.render.compare import comparison
from engine.spans import Span
from pages.widgets.common import state
from pages.widgets.common.arcs import show_arcs
from pages.widgets.common.escaping import escape, show_error
from pages.widgets.common.picker import show_picker
from pages.widgets.compare.encoder import await_encoder, forget_downloads, missing_encoder

_FIRST_VARIANTS = ("grounded", "tuned", "rules", "full")


@st.cache_resource(scope="session", max_entries=32, hash_funcs={Chemical: repr}, show_spinner=False)
def _run(text: str, chemicals: Sequence[Chemical], variant: str) -> comparison.Run:
    from engine.entity_typing import typer

    typer.warm_up(variant)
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
    status, table = st.container(), st.empty()
    runs: dict[str, comparison.Run] = {}
    faults: list[str] = []
    # Those that need no encoder, or have been run before, are shown before any other is waited for.
    ready: set[str] = st.session_state.setdefault("ready_variants", set())
    for variant in sorted(variants, key=lambda name: _is_slow(name) and name not in ready):
        try:
            if _is_slow(variant) and variant not in ready and not faults:
                _show_grid(table, document, {name: runs[name] for name in variants if name in runs})
            with status:
                if encoder := missing_encoder(variant):
                    if faults:
                        continue
                    await_encoder(encoder)
                with st.spinner(f"Loading and running {escape(variant)}", show_time=True):
                    runs[variant] = _run(document.text, chemicals, variant)
            ready.add(variant)
        except ChemLensError as error:
            faults.append(str(error))
    with status:
        for fault in dict.fromkeys(faults):
            show_error(fault)
        if faults:
            st.button("Try again", on_click=forget_downloads)
    _show_grid(table, document, {name: runs[name] for name in variants if name in runs}, is_final=True)


def _is_slow(variant: str) -> bool:
    try:
        return card_of(variant).encoder is not None
    except ChemLensError:  # which running it will report
        return False


def _show_grid(
    slot: DeltaGenerator, document: Document, runs: dict[str, comparison.Run], *, is_final: bool = False
) -> None:
    if not runs:
        return
    with slot.container():
        st.caption(
            "Each figure is a model's own probability. A tint means that the model gives that type, by CHEMET's "
            "labelling conventions, and its colour is the type's family. A model is quicker on what it has just seen."
        )
        markup, key = comparison.variant_grid(document.text, runs), "variant_grid" + f"_{len(runs)}" * (not is_final)
        picked = show_picker(markup, key=key, css=comparison.style())
    if picked is not None:
        state.turn_to(document, picked)
        st.session_state["molecule_tab"] = st.session_state["last_molecule_tab"] = "Why this type?"
        st.switch_page("pages/molecule.py")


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
