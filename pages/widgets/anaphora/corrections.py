"""The user's edits to the links of a procedure."""

import streamlit as st

from engine.corrections.places import occurrences
from engine.document import Correction, Document, Edge, RelationType
from engine.render.arcs.arcs import Worded, ends_in_reading_order
from engine.render.common.phrases import phrase, shorten
from engine.spans import Span
from pages.widgets.common import state
from pages.widgets.common.escaping import show_error
from pages.widgets.common.undo import show_undo

End = tuple[Span, ...]

_PHRASE_CHARACTERS = 56
_CHOICES: dict[RelationType, str] = {
    "reaction_associated": "goes into the reaction that gives",
    "work_up": "is in the work-up that gives",
    "transformed": "becomes",
    "coreference": "is the same as",
    "contained": "is held in",
}


def show_corrections(document: Document, procedure: Span, links: dict[Edge, Worded]) -> None:
    panel = st.expander("Correct the links", key="link_corrections", on_change="rerun")
    if not panel.open:
        return
    with panel:
        if links:
            _change_link(document, links)
        _add_link(document, procedure, links)
        show_undo()


def _change_link(document: Document, links: dict[Edge, Worded]) -> None:
    edges = list(links)

    def sentence(number: int) -> str:
        before, after = (
            shorten(end, _PHRASE_CHARACTERS) for end in ends_in_reading_order(document.text, edges[number])
        )
        return f"{number + 1}. “{before}” {links[edges[number]].words} “{after}”"

    with st.container(horizontal=True, vertical_alignment="bottom"):
        number = st.selectbox("A link", range(len(edges)), None, sentence, key=f"link_{hash(tuple(edges))}")
        relation = st.selectbox("Should be", _CHOICES, None, _CHOICES.__getitem__, key="link_retyped", width=290)
        retype = st.button("Retype", disabled=number is None or relation is None)
        remove = st.button("Remove", disabled=number is None)
    if number is not None and (retype or remove):
        _correct(edges[number].anaphor, edges[number].antecedent, relation if retype else None)


def _phrases(document: Document, procedure: Span, links: dict[Edge, Worded]) -> dict[str, End]:
    """Those that have links, and the chemicals that are not a phrase already, numbered in text order."""
    ends = {end for edge in links for end in (edge.anaphor, edge.antecedent)}
    ends |= {(chemical.span,) for chemical in document.chemicals if procedure.holds(chemical.span)}
    return {
        f"{number}. {shorten(phrase(document.text, end), _PHRASE_CHARACTERS)}": end
        for number, end in enumerate(sorted(ends), 1)
    }


def _add_link(document: Document, procedure: Span, links: dict[Edge, Worded]) -> None:
    phrases = _phrases(document, procedure, links)

    def choose(label: str) -> str | None:
        return st.selectbox(label, phrases, None, accept_new_options=True, placeholder="Choose, or type its words")

    form = st.form(f"new_link_{hash(tuple(phrases))}", border=False)
    with form, st.container(horizontal=True, vertical_alignment="bottom"):
        first = choose("A new link from")
        relation = st.selectbox("which", _CHOICES, format_func=_CHOICES.__getitem__, width=290)
        second = choose("this phrase")
        if not st.form_submit_button("Add"):
            return
    if not (first and second) or first == second:
        show_error("A link needs two phrases; choose one on each side.")
        return
    ends = []
    for words in (first, second):
        places = [place.shifted(procedure.start) for place in occurrences(words, procedure.of(document.text))]
        if words not in phrases and len(places) != 1:
            fault = f"stands {len(places)} times in" if places else "is not in"
            show_error(f"“{words}” {fault} this procedure; type words that it has just once.")
            return
        ends.append(phrases.get(words) or (places[0],))
    antecedent, anaphor = sorted(ends) if relation == "coreference" else ends
    _correct(anaphor, antecedent, relation)


def _correct(anaphor: End, antecedent: End, relation: RelationType | None) -> None:
    state.correct(Correction.of_link(anaphor, antecedent, relation))
    st.rerun()
