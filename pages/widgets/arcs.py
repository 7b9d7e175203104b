"""The text with its chemicals and arcs."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import streamlit as st

from engine.document import Document, Edge
from engine.render import arcs
from engine.spans import Span


class Picking(NamedTuple):
    """Lets the user click a chemical, or mark words as one."""

    selected: Span | None
    on_select: Callable[[Span], None]
    on_add: Callable[[Span], None]


@cache
def _script() -> str:
    return arcs.script() + Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


def show_arcs(
    document: Document,
    procedure: Span,
    edges: Sequence[Edge],
    *,
    key: str,
    tags: Mapping[Edge, str] | None = None,
    sections: bool = False,
    picking: Picking | None = None,
    file_name: str | None = None,
) -> None:
    """`tags` and `sections` are those of `engine.render.arcs.scene`. With a `file_name`, the picture downloads."""

    def report(action: str, listener: Callable[[Span], None]) -> None:
        if span := st.session_state[key][action]:
            listener(Span(*span).shifted(procedure.start))

    scene = arcs.scene(document, procedure, edges, captions=picking is not None, sections=sections, tags=tags)
    listeners = {"select": picking.on_select, "add": picking.on_add} if picking else {}
    mount = st.components.v2.component(
        "chemlens_arcs", html='<div class="arcs-view"></div>', css=arcs.style(), js=_script()
    )
    mount(
        key=key,
        data={
            "scene": {**scene, "selectable": picking is not None, "fileName": file_name},
            "selected": picking.selected.start - procedure.start if picking and picking.selected else None,
        },
        **{f"on_{action}_change": partial(report, action, listener) for action, listener in listeners.items()},
    )
