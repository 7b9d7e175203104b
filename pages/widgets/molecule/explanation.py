"""Why the model gave a type, and what it would say of an edited input."""

from __future__ import annotations

from collections.abc import Callable
from hashlib import sha256
from typing import TYPE_CHECKING, Any

import streamlit as st
from msgspec.structs import replace

from engine.chemistry.molecules import parse
from engine.document import Chemical
from engine.entity_typing.ontology import TYPES
from engine.linking.linker import link_input
from engine.render.common import palette, tiles
from engine.render.molecule.attention_charts import changes_chart, parts_chart
from engine.render.molecule.attention_view import effects_svg, looked_svg
from pages.widgets.common.chart import show_chart
from pages.widgets.common.markup import show_markup
from pages.widgets.molecule.subject import Subject, adopt

if TYPE_CHECKING:
    from engine.entity_typing.explanation import Change, Explanation
    from engine.entity_typing.grounded.model import Looked

_LEAST_SCORE_SHOWN = 0.05
_FEWEST_CHANGES, _MOST_CHANGES = 4, 8


@st.cache_resource(scope="session", max_entries=32, hash_funcs={Chemical: repr}, show_spinner="Running the model")
def _changes(before: Subject, after: Subject, variant: str) -> list[Change]:
    from engine.entity_typing.explanation import what_if

    return what_if(before.in_text(), after.in_text(), variant)


@st.cache_resource(
    scope="session", max_entries=32, hash_funcs={Chemical: repr}, show_spinner="Hiding each atom and word in turn"
)
def _why(subject: Subject, type_id: str, variant: str) -> Explanation:
    from engine.entity_typing.explanation import why

    return why(*subject.in_text(), type_id, variant)


@st.cache_resource(scope="session", max_entries=32, hash_funcs={Chemical: repr}, show_spinner=False)
def _looked(chemical: Chemical, variant: str) -> dict[str, Looked]:
    from engine.entity_typing.explanation import where_types_looked

    return where_types_looked(chemical, variant)


def show_why(subject: Subject, variant: str) -> None:
    scores = {change.type_id: change.before for change in _changes(subject, subject, variant)}
    chemical = subject.chemical
    parts_side, figure_side = st.container(key="stacks_when_narrow").columns([2, 3], gap="large")
    with parts_side:
        type_id = st.selectbox(
            "Type to explain", scores, format_func=lambda each: f"{palette.type_name(each)} · {scores[each]:.0%}"
        )
        explanation = _why(subject, type_id, variant)
        st.markdown(
            f"With everything hidden, the model gives this type **{explanation.baseline:.0%}**. "
            f"These parts take it to **{explanation.score:.0%}**:"
        )
        show_chart(parts_chart(explanation), key="parts_of_the_score")
    with figure_side:
        if looked := _looked(chemical, variant).get(type_id):
            drawn_look = looked, chemical.smiles, f"Where the model looked for “{TYPES[type_id].name}”"
            show_markup(looked_svg(*drawn_look, inline=True), key="looked", css="div > svg { width: 100%; }")
            with st.container(horizontal=True, vertical_alignment="center"):
                st.caption("The type's score is computed from what this attention gathers.")
                st.download_button(
                    "Download SVG",
                    looked_svg(*drawn_look, inline=False),
                    "looked.svg",
                    on_click="ignore",
                    key="save_looked",
                )
        if not explanation.atoms and not explanation.words:
            st.info("This chemical has no structure or description, so the model read only the text.")
            return
        drawn = (
            explanation,
            chemical.smiles,
            chemical.description or "",
            f"What hiding each does to “{TYPES[type_id].name}”",
        )
        show_markup(effects_svg(*drawn, inline=True), key="effects", css="div > svg { width: 100%; }")
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption("Each atom and word is hidden in turn. Orange ones raise the score; blue ones lower it.")
            st.download_button("Download SVG", effects_svg(*drawn, inline=False), "why.svg", on_click="ignore")


def _edited(subject: Subject) -> Subject:
    """Draws the form. Each subject has its own keys, so its edits wait for it and never reach another."""
    chemical, digest = subject.chemical, sha256(repr(subject).encode(errors="replace")).hexdigest()[:16]

    def box(draw: Callable[..., str], label: str, value: str, **options: Any) -> str:
        st.session_state.setdefault(key := f"what_if_{digest}_{label}", value)
        return draw(label, key=key, persist_state="session", **options)

    structure = box(st.text_input, "Structure (SMILES or a name)", chemical.smiles or "").strip()
    description = box(st.text_area, "Description", chemical.description or "", height=110)
    with st.container(horizontal=True):
        before = box(st.text_input, "Words before it", subject.before)
        name = box(st.text_input, "Name", chemical.name)
        after = box(st.text_input, "Words after it", subject.after)
    st.caption("Only what you edit changes. An empty box hides that part from the model.")
    if name != chemical.name:
        chemical = replace(chemical, name=name, text=name)
    if structure != (chemical.smiles or ""):
        smiles = (structure if parse(structure) else link_input(structure).smiles) if structure else None
        chemical = replace(chemical, smiles=smiles, note=None, representative=False, ambiguous=False)
    if description != (chemical.description or ""):
        chemical = replace(chemical, description=description, description_source=None, description_url=None)
    return subject._replace(chemical=chemical, before=before, after=after)


def show_what_if(subject: Subject, variant: str) -> None:
    form_side, chart_side = st.container(key="stacks_when_narrow").columns(2, gap="large")
    with form_side:
        edited = _edited(subject)
        st.button(
            "Keep these edits",
            disabled=edited == subject,
            on_click=adopt,
            args=(edited._replace(is_edited=True),),
            help="The other two tabs then show the edited chemical. Your text's analysis stays as it is.",
        )
    with chart_side:
        changes = _changes(subject, edited, variant)
        likely = sum(max(change.before, change.after) >= _LEAST_SCORE_SHOWN for change in changes)
        shown = changes[: min(max(likely, _FEWEST_CHANGES), _MOST_CHANGES)]
        show_chart(changes_chart(shown, edited=edited != subject), key="scores_before_and_after")
        if edited.chemical.smiles != subject.chemical.smiles:
            pair = tiles.Tile("Before", subject.chemical.smiles), tiles.Tile("After", edited.chemical.smiles)
            show_markup(tiles.gallery(pair), key="before_and_after", css=tiles.style())
