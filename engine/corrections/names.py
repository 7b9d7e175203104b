"""Applies a user's edits to the chemicals of a text."""

from collections.abc import Sequence

from msgspec import convert
from msgspec.structs import asdict, replace

from engine.document import Chemical, Correction, Document, Link
from engine.linking.linker import link_input
from engine.reader.detection import chemicals_at, placed
from engine.spans import Span


def corrected(text: str, chemicals: Sequence[Chemical], corrections: Sequence[Correction]) -> list[Chemical]:
    """In the order given, so that a later edit overrides an earlier one."""
    result = list(chemicals)
    for correction in corrections:
        if correction.action not in ("add", "remove", "structure"):
            continue
        result = [chemical for chemical in result if not chemical.span.overlaps(correction.span)]
        if correction.action == "add":
            result += chemicals_at(text, [correction.span])
        elif correction.action == "structure":
            result.append(placed(replace(link_input(correction.value or ""), source="user"), text, correction.span))
    return sorted(result, key=lambda chemical: chemical.span)


def removed_places(corrections: Sequence[Correction]) -> set[Span]:
    """References are found after the edits are applied, so they must be kept from these places."""
    last_action = {edit.span: edit.action for edit in corrections if edit.action in ("add", "remove", "structure")}
    return {span for span, action in last_action.items() if action == "remove"}


def _link_of(chemical: Chemical) -> Link:
    return convert(asdict(chemical), Link)


def with_pubchem(
    names: list[Chemical], corrections: Sequence[Correction], *, everything: bool
) -> tuple[list[Chemical], list[str]]:
    """Sends PubChem only the names that the user asks about now. Also gives the warnings."""
    found = {edit.answer.name: asdict(edit.answer) for edit in corrections if edit.answer and _is_enriched(edit.answer)}
    places = {edit.span for edit in corrections if edit.would_send}
    asked = {
        name.name: name
        for name in names
        if name.source != "user" and name.name not in found and (everything or name.span in places)
    }
    warnings: list[str] = []
    if asked:
        from engine.linking.pubchem import enrich
        from engine.linking.pubchem_client import CLIENT

        if places:
            CLIENT.wake()
        links, warnings = enrich(list(map(_link_of, asked.values())))
        found |= {name: asdict(link) for name, link in zip(asked, links, strict=True)}
    if not found:
        return names, warnings
    return [name if name.source == "user" else replace(name, **found.get(name.name, {})) for name in names], warnings


def _is_enriched(link: Link) -> bool:
    return link.source == "pubchem" or link.description_url is not None


def with_answers(document: Document) -> tuple[Correction, ...]:
    """Its corrections, with PubChem's answers in place of the questions, so that repeating them sends nothing."""
    links = {chemical.span: _link_of(chemical) for chemical in document.chemicals}
    return tuple(
        replace(edit, answer=links.get(edit.span) or Link(name="")) if edit.would_send else edit
        for edit in document.corrections
    )


def other_answers(document: Document) -> tuple[Correction, ...]:
    """What PubChem gave an analysis that had the setting on, as corrections that keep it."""
    asked = {edit.answer.name for edit in with_answers(document) if edit.answer}
    named = {c.name: c for c in document.chemicals if _is_enriched(c) and c.kind != "reference" and c.name not in asked}
    return tuple(Correction("pubchem", chemical.span, answer=_link_of(chemical)) for chemical in named.values())
