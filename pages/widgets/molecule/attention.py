"""A molecule beside its description, shaded by the cross-modal attention, flat and in 3D."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import streamlit as st

from engine.document import Chemical
from engine.entity_typing.queries import split_words
from engine.errors import ChemLensError
from engine.render.card.chemical_card import is_a_name, why_no_structure
from engine.render.molecule import conformer
from engine.render.molecule.attention_charts import heatmap
from engine.render.molecule.attention_view import AttentionView, Direction
from pages.widgets.common.chart import show_chart
from pages.widgets.common.escaping import escape

if TYPE_CHECKING:
    from engine.entity_typing.attention import Attention

_DIRECTIONS: dict[Direction, str] = {"word_to_atom": "Words look at atoms", "atom_to_word": "Atoms look at words"}
_VIEW = """<div class="attention"><h3 data-caption aria-live="polite"></h3>
<div class="pair"><div class="structure"></div><p class="description"></p></div>
<footer><span class="scale">0%<i></i>100%<b data-peak></b></span>
<span>Point at a word, a bracket or an atom; click to keep it.</span><button>Download SVG</button></footer></div>"""


@st.cache_resource(scope="session", max_entries=16, show_spinner="Running the model")
def _attend(smiles: str, description: str, variant: str) -> Attention:
    from engine.entity_typing.attention import attend

    return attend(smiles, description, variant)


@st.cache_resource(scope="session", max_entries=16, show_spinner="Finding a conformer")
def _conformer(smiles: str) -> conformer.Conformer | str:
    """A refusal is kept too, since it may have taken the whole time limit."""
    try:
        return conformer.make_conformer(smiles)
    except ChemLensError as error:
        return str(error)


def _mount(name: str, html: str, data: dict[str, Any]) -> None:
    css, js = (Path(__file__).with_name(f"{name}.{kind}").read_text(encoding="utf-8") for kind in ("css", "js"))
    st.components.v2.component(f"chemlens_{name}", html=html, css=css, js=js)(key=f"{name}_view", data=data)


def _show_conformer(smiles: str) -> None:
    found = _conformer(smiles)
    if isinstance(found, str):
        st.info(found)
        return
    try:
        _mount("conformer", '<div><p role="status"></p></div>', {"page": conformer.viewer_page(found)})
        st.caption(found.caveat)
    except ChemLensError as error:
        st.info(escape(str(error)))


def _controls(attention: Attention, cxsmiles: str | None) -> tuple[AttentionView, bool]:
    is_local = conformer.local_script() is not None
    with st.container(horizontal=True, vertical_alignment="center", width="content"):
        direction = st.segmented_control(
            "Direction",
            _DIRECTIONS,
            format_func=_DIRECTIONS.__getitem__,
            default="word_to_atom",
            required=True,
            label_visibility="collapsed",
        )
        head = st.selectbox(
            "Head",
            range(attention.heads + 1),
            format_func=lambda number: f"Head {number}" if number else f"Mean of {attention.heads} heads",
            label_visibility="collapsed",
            width=170,
        )
        fetches = f"Fetches the viewer's script from {conformer.SCRIPT_HOST}. The molecule is not sent."
        in_3d = st.toggle(
            "Show in 3D", is_local, key="in_3d", persist_state="session", help=None if is_local else fetches
        )
    return AttentionView(attention, head - 1 if head else None, direction, cxsmiles), in_3d


def show_attention(chemical: Chemical, variant: str) -> None:
    if not chemical.smiles:
        st.info(f"{why_no_structure(chemical)} Attention needs atoms; choose another chemical.")
        return
    row = st.container(horizontal=True, vertical_alignment="center")
    texts = {"Name": chemical.name if is_a_name(chemical) else None, "Description": chemical.description}
    choices = [choice for choice, text in texts.items() if text and split_words(text)] or ["Description"]
    is_rewritten = chemical.description and not chemical.description_source  # by the user, under "What if?"
    first = choices[-1 if is_rewritten else 0]
    shown = row.segmented_control("Text", choices, default=first, required=True, label_visibility="collapsed")
    attention = _attend(chemical.smiles, texts[shown] or "", variant)
    with row:
        view, in_3d = _controls(attention, chemical.cxsmiles)
    flat_side, *solid_side = st.container(key="stacks_when_narrow").columns([7, 3] if in_3d else 1)
    with flat_side:
        _mount("attention", _VIEW, view.scene())
        notes = ["Attention shows where the model looks; it is not an explanation. Weights are not rescaled."]
        if attention.taught:
            notes.append("This model was taught to point words at their atoms; `full` was not.")
        if shown == "Name":
            notes.append("The parts and their atoms come from the network alone.")
        elif chemical.description_source == "composed":
            notes.append("The description was composed from the name and structure.")
        elif chemical.description_source and chemical.description_url:
            notes.append(f"The description is from {escape(chemical.description_source)}, through PubChem.")
        if attention.cut:
            notes.append(f"The model read only the first {len(attention.words)} words.")
        st.caption(" ".join(notes))
    st.subheader("Every word against every atom", anchor=False)
    crossing = attention.crossing(view.head)
    st.caption(
        f"Words give **{crossing.from_words:.0%}** of their attention to atoms, and atoms give "
        f"**{crossing.from_atoms:.0%}** of theirs to words. "
        "Atoms are numbered as in the SMILES; point at one above to see its number."
    )
    show_chart(heatmap(view), key="attention_matrix")
    for side in solid_side:  # last, since a conformer can take seconds
        with side:
            _show_conformer(attention.smiles)
