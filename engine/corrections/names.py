"""Applies a user's edits to the chemicals of a text."""

from collections.abc import Sequence

from msgspec import convert
from msgspec.structs import asdict, replace

from engine.document import Chemical, Correction, Link
from engine.linking.linker import link_input
from engine.reader.detection import chemicals_at, placed
from engine.spans import Span


def corrected(text: str, chemicals: Sequence[Chemical], corrections: Sequence[Correction]) -> list[Chemical]:
    """In the order given, so that a later edit overrides an earlier one."""
    result = list(chemicals)
    for correction in corrections:
        if correction.action == "pubchem":
            continue
        result = [chemical for chemical in result if not chemical.span.overlaps(correction.span)]
        if correction.action == "add":
            result += chemicals_at(text, [correction.span])
        elif correction.action == "structure":
            result.append(placed(replace(link_input(correction.value or ""), source="user"), text, correction.span))
    return sorted(result, key=lambda chemical: chemical.span)


def removed_places(corrections: Sequence[Correction]) -> set[Span]:
    """References are found after the edits are applied, so they must be kept from these places."""
    last_action = {edit.span: edit.action for edit in corrections}
    return {span for span, action in last_action.items() if action == "remove"}


def with_pubchem(
    names: list[Chemical], corrections: Sequence[Correction], *, everything: bool
) -> tuple[list[Chemical], list[str]]:
    """Sends PubChem only the names that the user asked about. Also gives the warnings."""
    places = {edit.span for edit in corrections if edit.action == "pubchem"}
    asked = {name.name: name for name in names if name.source != "user" and (everything or name.span in places)}
    if not asked:
        return names, []
    from engine.linking.pubchem import enrich

    links, warnings = enrich([convert(asdict(name), Link) for name in asked.values()])
    found = {name: asdict(link) for name, link in zip(asked, links, strict=True)}
    return [name if name.source == "user" else replace(name, **found.get(name.name, {})) for name in names], warnings
