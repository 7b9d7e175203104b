"""The text with its chemicals and arcs."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

import streamlit as st

from engine.document import Document, Edge
from engine.render.arcs import arcs
from engine.render.arcs.exits import find_exits
from engine.spans import Span


class Picking(NamedTuple):
    """Lets the user click a chemical, or mark words as one."""

    selected: Span | None
    on_select: Callable[[Span], None]


@cache
def _script() -> str:
    own = (Path(__file__).with_name(name).read_text(encoding="utf-8") for name in ("name_parts.js", "arcs.js"))
    return "\n".join([arcs.script(), *own])


def show_arcs(
    document: Document,
    procedure: Span,
    edges: Sequence[Edge],
    *,
    key: str,
    tags: Mapping[Edge, str] | None = None,
    sections: bool = False,
    picking: Picking | None = None,
    save_as: str | None = None,
    on_exit: Callable[[int], None] | None = None,
) -> Span | None:
    """Gives the words that the user has just marked as a chemical.

    `tags` and `sections` are those of `engine.render.arcs.scene`. `save_as` downloads the picture now, as an SVG file.
    With `on_exit`, links that leave the procedure are drawn too, and it is told the offset that one leads to.
    """

    def select() -> None:
        if picking and (span := st.session_state[key]["select"]):
            picking.on_select(Span(*span).shifted(procedure.start))

    exits = find_exits(document, procedure) if on_exit else ()
    captions = picking is not None
    scene = arcs.scene(document, procedure, edges, captions=captions, sections=sections, tags=tags, exits=exits)
    mount = st.components.v2.component(
        "chemlens_arcs", html='<div class="arcs-view"></div>', css=arcs.style(), js=_script()
    )
    result = mount(
        key=key,
        data={
            "scene": {**scene, "selectable": picking is not None},
            "save": save_as and {"name": save_as, "ticket": uuid4().hex},
            "selected": picking.selected.start - procedure.start if picking and picking.selected else None,
        },
        on_select_change=select,
        on_add_change=lambda: None,
        on_go_change=lambda: None,
    )
    if on_exit and result["go"]:
        on_exit(procedure.start + result["go"]["target"])
    return Span(*result["add"]).shifted(procedure.start) if result["add"] else None
