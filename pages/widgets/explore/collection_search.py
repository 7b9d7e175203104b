"""Searches the collection, and shows the hits as structures beside the passages that name them."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

import streamlit as st
from more_itertools import map_reduce

from engine import limits
from engine.collection import ROLES, Collection, Hit, Occurrence, Query
from engine.errors import ChemLensError
from engine.render.common import palette, tiles
from engine.render.common.csv import to_csv
from engine.render.common.phrases import shorten
from engine.spans import Span
from pages.widgets.common import state
from pages.widgets.common.escaping import escape, show_error
from pages.widgets.common.paging import page_of, turn_to_start
from pages.widgets.common.picker import show_picker
from pages.widgets.common.workspace import Shelf

_TILES_A_PAGE = 12
_PASSAGES_A_PAGE = 5


def _query(collection: Collection) -> Query:
    with st.container(horizontal=True):
        name = st.text_input(
            "Name",
            placeholder="Any part of a name",
            key="search_name",
            max_chars=limits.MAX_NAME_CHARACTERS,
            persist_state="session",
        )
        types = sorted(collection.types, key=palette.type_name)
        type_id = st.selectbox(
            "Type",
            types,
            index=None,
            format_func=palette.type_name,
            placeholder="Any",
            key="search_type",
            persist_state="session",
        )
        role = st.selectbox(
            "Role",
            ROLES,
            index=None,
            format_func=str.capitalize,
            placeholder="Any",
            key="search_role",
            persist_state="session",
        )
        smarts = st.text_input(
            "Substructure", placeholder="SMARTS, such as c[Br,I]", key="search_smarts", persist_state="session"
        )
    return Query(name, type_id, role, smarts)


def _procedures(count: int) -> str:
    return f"{count:,} procedure" + "s" * (count != 1)


def _tile(hit: Hit) -> tiles.Tile:
    caveat = " · representative structure" if hit.smiles and hit.places[0].representative else ""
    return tiles.Tile(hit.name, hit.smiles, _procedures(len(hit.places)) + caveat, hit.atoms)


def _show_passages(shelf: Shelf, hit: Hit) -> None:
    st.markdown(f"**{escape(shorten(hit.name, 200))}** in {_procedures(len(hit.places))}")
    _list_places(shelf, hit.places, "passages")


def _list_places(shelf: Shelf, places: Sequence[Occurrence], key: str) -> None:
    listing = st.container()
    shown = page_of(len(places), _PASSAGES_A_PAGE, f"{key}_page")
    markup = "".join(
        tiles.passage(number, *shelf.collection.texts[place.document], place.span, place.role)
        for number, place in zip(shown, places[shown.start :], strict=False)
    )
    with listing:
        picked = show_picker(markup, key=key, css=tiles.style())
    if picked is not None and picked in shown:
        place = places[picked]
        state.open_hit(shelf.collection[place.document], place.span)
        st.switch_page("pages/read.py")


def _procedures_csv(collection: Collection, found: dict[tuple[int, int], list[Occurrence]]) -> bytes:
    rows: list[tuple[object, ...]] = [("id", "procedure", "matches", "text")]
    for index, keys in groupby(found, key=lambda key: key[0]):
        document = collection[index]
        for key in keys:
            span = document.procedures[max(0, key[1] - 1)] if document.procedures else Span(0, len(document.text))
            rows.append((document.id, key[1], "; ".join(place.name for place in found[key]), span.of(document.text)))
    return to_csv(rows).encode("utf-8-sig")


def _show_procedures(shelf: Shelf, hits: Sequence[Hit]) -> None:
    panel = st.expander("List the procedures", key="hit_procedures", on_change="rerun")
    if not panel.open:
        return
    places = (place for hit in hits for place in hit.places)
    found = dict(sorted(map_reduce(places, lambda place: (place.document, place.procedure)).items()))
    with panel:
        _list_places(shelf, [own[0] for own in found.values()], f"procedures_{len(found)}")
        content = partial(_procedures_csv, shelf.collection, found)
        st.download_button("Save these procedures", content, "procedures.csv", on_click="ignore")


def _choose(number: int) -> None:
    st.session_state["chosen_hit"] = number
    turn_to_start("passages_page")


def _show_hits(shelf: Shelf, hits: Sequence[Hit]) -> None:
    chosen = min(st.session_state["chosen_hit"], len(hits) - 1)
    tile_side, passage_side = st.columns([3, 2], gap="medium")
    with tile_side:
        procedures = {(place.document, place.procedure) for hit in hits for place in hit.places}
        st.markdown(f"**{len(hits):,} compound{'s' * (len(hits) != 1)}** in {_procedures(len(procedures))}")
        grid = st.container()
        shown = [(number, _tile(hits[number])) for number in page_of(len(hits), _TILES_A_PAGE, "hits_page")]
        with grid:
            show_picker(tiles.choice(shown, chosen), key="hits", css=tiles.style(), on_pick=_choose)
    with passage_side:
        _show_passages(shelf, hits[chosen])


@st.fragment
def show_search(shelf: Shelf) -> None:
    query = _query(shelf.collection)
    state.remember()
    if st.session_state.get("last_search") != (search := (query, len(shelf.collection))):
        st.session_state["last_search"] = search
        turn_to_start("hits_page")
        _choose(0)
    try:
        hits = shelf.collection.search(query)
    except ChemLensError as error:
        show_error(error)
        return
    if query.smarts.strip() and (unknown := shelf.collection.without_structure()):
        st.caption(f"Chemicals with no structure to search: {unknown:,}.")
    if hits:
        _show_hits(shelf, hits)
        _show_procedures(shelf, hits)
    else:
        st.info("No compound in the collection matches.")
