"""The tree of types, beside one type's definition and examples."""

from collections import defaultdict
from functools import cache

import streamlit as st

from engine.chemistry.molecules import canonical
from engine.document import Chemical, Document
from engine.entity_typing.ontology import TYPES
from engine.entity_typing.structure_rules import atoms_behind, proven_types
from engine.linking.reagents import shipped_reagents
from engine.render.common import palette, tiles
from engine.render.explore.sunburst import sunburst
from pages.widgets.common.chart import show_chart
from pages.widgets.common.markup import show_markup

_MOST_FOUND = 6
_EXAMPLES = 3
_ORIGINS = {"scored": "A CHEMET type.", "dropped": "A CHEMET type that its paper does not score.", "added": ""}


@cache
def _examples(type_id: str) -> list[tuple[str, str | None]]:
    """The ontology's own example, then the smallest reagents of the type."""
    if not (example := TYPES[type_id].example):
        return []
    names: dict[str | None, tuple[str, str | None]] = {canonical(example): (example, example)}
    for reagent in sorted(shipped_reagents(), key=lambda reagent: len(reagent.smiles or "")):
        if reagent.smiles and reagent.form == "compound" and type_id in proven_types(reagent.smiles):
            names[canonical(reagent.smiles)] = reagent.name, reagent.smiles
    return list(names.values())[:_EXAMPLES]


def _tile(name: str, smiles: str | None, type_id: str) -> tiles.Tile:
    atoms = atoms_behind(smiles, type_id) if smiles else ()
    return tiles.Tile(name, smiles, atoms=atoms, colour=palette.type_colour(type_id))


def _compounds_by_type(document: Document) -> dict[str, dict[str, Chemical]]:
    found: dict[str, dict[str, Chemical]] = defaultdict(dict)
    for chemical in document.chemicals:
        for type_id in filter(TYPES.__contains__, chemical.types):
            found[type_id].setdefault(canonical(chemical.smiles or "") or chemical.name.casefold(), chemical)
    return found


def _tree_key() -> str:
    return "type_tree" + "_again" * st.session_state.get("tree_turn", False)


def _renew_tree() -> None:
    """The chart reports a click only if it changes its selection, so a choice from the list needs a new chart."""
    st.session_state["tree_turn"] = not st.session_state.get("tree_turn")


def _choose_clicked() -> None:
    for point in st.session_state[_tree_key()].selection.points:
        if point.get("id") in TYPES:
            st.session_state["explored_type"] = point["id"]


@st.fragment
def show_ontology(document: Document | None) -> None:
    found = _compounds_by_type(document) if document else {}
    counts = {type_id: len(compounds) for type_id, compounds in found.items()}
    st.session_state.setdefault("explored_type", next(iter(found), "Esters"))
    tree_side, type_side = st.container(key="stacks_when_narrow").columns([3, 2], gap="large")
    with tree_side:
        show_chart(sunburst(counts), key=_tree_key(), on_select=_choose_clicked)
        st.caption("Strong colours are in your text, with their number of compounds. Click a type or a branch.")
    with type_side:
        type_id = st.selectbox(
            "Type",
            sorted(TYPES, key=palette.type_name),
            format_func=palette.type_name,
            key="explored_type",
            on_change=_renew_tree,
            persist_state="session",
        )
        entry = TYPES[type_id]
        st.markdown(entry.definition)
        path = " › ".join(step.replace("_", " ").capitalize() for step in entry.parent.split("/"))
        st.caption(f"{path}. {_ORIGINS[entry.origin]}")
        own: list[tuple[str, str | None]] = [
            (chemical.name, chemical.smiles) for chemical in found.get(type_id, {}).values()
        ]
        more = f", the first {_MOST_FOUND} shown" if len(own) > _MOST_FOUND else ""
        groups = {f"In your text: {len(own)}{more}": own[:_MOST_FOUND], "Examples": _examples(type_id)}
        for number, (heading, compounds) in enumerate(groups.items()):
            if compounds:
                st.markdown(f"**{heading}**")
                markup = tiles.gallery(_tile(name, smiles, type_id) for name, smiles in compounds)
                show_markup(markup, key=f"type_tiles_{number}", css=tiles.style() + ".tiles { --least: 8rem; }")
