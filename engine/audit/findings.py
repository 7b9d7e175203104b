"""The checks of a document that do not agree, the most serious first."""

from typing import NamedTuple, get_args

from engine.document import UNNAMED, Check, CheckKind, Document

_SERIOUSNESS = {kind: rank for rank, kind in enumerate(get_args(CheckKind))}


class Finding(NamedTuple):
    check: Check
    reaction: int | None  # its index in the document
    subject: str  # the label or name of the entry's product, if it has one


def _subject(document: Document, index: int) -> str:
    products = (row for row in document.reactions[index].playing("product") if row.name != UNNAMED)
    return next((row.labels[0] if row.labels else " ".join(row.name.split()) for row in products), "")


def all_checks(document: Document) -> list[Check]:
    return [*(check for reaction in document.reactions for check in reaction.checks), *document.checks]


def findings(document: Document) -> list[Finding]:
    """Those that agree on an assumption come after those that do not agree at all."""
    found = [
        Finding(check, index, _subject(document, index))
        for index, reaction in enumerate(document.reactions)
        for check in reaction.checks
        if not check.agrees
    ]
    found += [Finding(check, None, "") for check in document.checks if not check.agrees]
    return sorted(found, key=lambda one: (bool(one.check.assumption), _SERIOUSNESS[one.check.kind], one.check.span))
