"""One text on its way through the stages: before the reader, and after it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from engine.anaphora.catalysts import catalyst_links
from engine.anaphora.meanings import with_meanings
from engine.anaphora.numbering import numbered
from engine.anaphora.plausibility import plausible
from engine.anaphora.references import resolve_references
from engine.anaphora.resolvers import RULES
from engine.anaphora.rules.resolver import resolve_by_rules
from engine.annotation.annotate import annotate, mark_linked_inputs
from engine.annotation.entries import find_entries
from engine.annotation.language import NOT_ENGLISH, is_foreign
from engine.annotation.layout import read_layout
from engine.audit.checks import audit
from engine.characterisation.records import find_data, with_compounds
from engine.corrections.links import LinkEdits, with_phrases
from engine.corrections.names import corrected, removed_places, with_pubchem
from engine.corrections.rows import row_edits
from engine.document import Chemical, Document, Edge, Measurement, Request, Spectrum
from engine.given_spans import only_given, with_given
from engine.reaction.assembly import apart_from_retellings, find_reactions
from engine.reaction.compounds import list_compounds
from engine.reaction.routes import find_routes
from engine.reader.detection import chemicals_at
from engine.reader.drawn_names import drawn_link, labelled_drawings, with_drawings
from engine.requests import checked
from engine.text.cleaning import clean
from engine.text.remapping import in_original

if TYPE_CHECKING:
    from engine.reader.inference import Findings


class Draft:
    """A request on its way through the stages. Its places are in the cleaned text."""

    def __init__(self, request: Request) -> None:
        self.request = checked(request, "The text")
        self.cleaned = clean(request.text)
        self.text = self.cleaned.text
        self.wording = read_layout(self.text)
        self.procedures = find_entries(self.wording)
        self.given = None if request.spans is None else [self.cleaned.from_original(span) for span in request.spans]
        self.corrections = [edit.moved(self.cleaned.from_original) for edit in request.corrections]
        self.drawings = [replace(found, span=self.cleaned.from_original(found.span)) for found in request.drawings]
        self.findings: list[Findings] = []
        self.names: list[Chemical] = []


def analysed(draft: Draft, anaphora: str, pubchem: bool, on_chemicals: Callable[[list[Chemical]], None]) -> Document:
    """All but the types, which are computed for a whole batch and which no stage here needs.

    `on_chemicals` is given the chemicals as soon as they are final.
    """
    text = draft.text
    given = None if draft.given is None else chemicals_at(text, sorted(set(draft.given)))
    drawn = with_drawings(draft.wording, draft.procedures, draft.names, draft.drawings)
    names = drawn.names if given is None else with_given(drawn.names, given)
    names, warnings = with_pubchem(corrected(text, names, draft.corrections), draft.corrections, everything=pubchem)
    read = [] if anaphora == RULES else [edge for findings in draft.findings for edge in findings.edges]
    schemes = {label: drawn_link(label, found) for label, found in labelled_drawings(draft.drawings).items()}
    names = with_phrases(draft.wording, names, draft.corrections)
    structures = [findings.structure for findings in draft.findings if findings.structure]
    roles = {place: role for structure in structures for place, role in structure.roles.items()}
    phases = [change for structure in structures for change in structure.phases]
    removed = removed_places(draft.corrections)
    annotation = annotate(draft.wording, draft.procedures, names, read, removed, schemes, roles, phases)
    with_meanings(annotation)
    edges: list[Edge] = []
    for entry, findings in zip(annotation.entries, draft.findings, strict=True):
        own = list(resolve_by_rules(entry, findings.candidates)) if anaphora == RULES else findings.edges
        edges += [*own, *catalyst_links(entry, own)]
    links = LinkEdits(edges, draft.corrections)
    mark_linked_inputs(annotation, links.inputs())
    chemicals = links.with_references(resolve_references(annotation, links.edges))
    mentions, relations = numbered(plausible(draft.wording, chemicals, links.edges))
    if given is not None:
        chemicals = only_given(chemicals, given)
    on_chemicals(chemicals)
    annotation.take_structures({chemical.span: chemical for chemical in chemicals})
    reactions, discussed = apart_from_retellings(list(find_reactions(annotation.entries, row_edits(draft.corrections))))
    data = find_data(annotation.entries, reactions)
    reactions, checks = audit(annotation.entries, reactions, data, drawn.by_entry)
    compounds = list_compounds(reactions, annotation.entries)
    records = list(with_compounds(data, compounds))
    return Document(
        id=draft.request.id,
        text=text,
        chemicals=tuple(chemicals),
        mentions=mentions,
        relations=relations,
        reactions=reactions,
        discussed=discussed,
        compounds=compounds,
        routes=find_routes(reactions, compounds),
        spectra=tuple(record for record in records if isinstance(record, Spectrum)),
        measurements=tuple(record for record in records if isinstance(record, Measurement)),
        checks=checks,
        procedures=tuple(draft.procedures),
        sections=tuple(section for entry in annotation.entries for section in entry.sections),
        anaphora=anaphora,
        warnings=(*draft.request.warnings, *warnings, *[NOT_ENGLISH] * is_foreign(draft.wording)),
    )


def for_user(draft: Draft, document: Document) -> Document:
    request = draft.request
    result = replace(
        in_original(document, draft.cleaned, request.text), corrections=request.corrections, drawings=request.drawings
    )
    if request.spans is None or draft.given is None:
        return result
    by_place = {before.span: after for before, after in zip(document.chemicals, result.chemicals, strict=True)}
    in_given_order = (
        replace(by_place[place], start=span.start, end=span.end, text=span.of(request.text))
        for span, place in zip(request.spans, draft.given, strict=True)
    )
    return replace(result, chemicals=tuple(in_given_order))
