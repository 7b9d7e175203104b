"""A document's findings as plain lines, as CSV, or as a page to pass to a co-author."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from html import escape

from engine.audit.findings import Finding, all_checks, findings
from engine.document import Document
from engine.render.audit.checks import check_html, headline, reasons
from engine.render.common.csv import to_csv
from engine.render.common.phrases import phrase, shorten
from engine.render.common.structure import draw_molecule
from engine.render.reaction.scheme import reaction_style
from engine.render.report.html_report import page, style
from engine.render.report.summary import printable

_COLUMNS = "id", "line", "start", "end", "entry", "kind", "result", "message", "assumption", "text"


def _with_lines(document: Document) -> Iterator[tuple[Finding, int]]:
    breaks = [position for position, character in enumerate(document.text) if character == "\n"]
    return ((found, bisect_left(breaks, found.check.span.start) + 1) for found in findings(document))


def tally(document: Document) -> str:
    checks = all_checks(document)
    assumed = sum(bool(check.assumption) for check in checks)
    failed = sum(not check.agrees for check in checks) - assumed
    if not checks:
        return "Nothing in this text could be checked."
    return (
        f"Checks made: {len(checks):,}. Not in agreement: {failed:,}. In agreement only on an assumption: {assumed:,}."
    )


def _quoted(document: Document, found: Finding) -> str:
    return shorten(phrase(document.text, [found.check.span]), 80)


def _lines(document: Document) -> Iterator[str]:
    for found, line in _with_lines(document):
        subject = f" [{shorten(found.subject, 50)}]" * bool(found.subject)
        yield (
            f"{document.id}:{line}:{subject} {headline(found.check)} {reasons(found.check)} "
            f"At “{_quoted(document, found)}”."
        )
    yield f"{document.id}: {tally(document)}"


def _rows(document: Document) -> Iterator[tuple[object, ...]]:
    for found, line in _with_lines(document):
        check = found.check
        result = "assumed" if check.assumption else "disagrees"
        yield (
            document.id,
            line,
            *check.span,
            found.subject,
            check.kind,
            result,
            check.message,
            check.assumption,
            _quoted(document, found),
        )


def _item(document: Document, found: Finding, line: int) -> str:
    products = [] if found.reaction is None else document.reactions[found.reaction].products
    drawing = draw_molecule(products[0], 220, 130) if products else None
    subject = escape(" · ".join(filter(None, [shorten(found.subject, 120), f"line {line:,}"])))
    return (
        f"<li><div><small>{subject}</small>{check_html(document.text, found.check)}"
        f"</div>{drawing.svg() if drawing else ''}</li>"
    )


def findings_html(document: Document) -> str:
    items = "".join(_item(document, *numbered) for numbered in _with_lines(document))
    return f'<p>{tally(document)}</p><ul class="flags findings">{items}</ul>'


def written(documents: Sequence[Document], format: str) -> str:
    if format == "csv":
        return to_csv([_COLUMNS, *(row for document in documents for row in _rows(document))])
    if format == "text":
        return "".join(f"{printable(line)}\n" for document in documents for line in _lines(document))
    caveat = (
        "<footer>A finding says that two statements disagree, not which is wrong. A "
        "name that ChemLens misread also causes one.</footer>"
    )
    sections = (
        f"<section><h1>{escape(found.id or 'Text')}</h1>{findings_html(found)}</section>" for found in documents
    )
    return page("ChemLens findings", "".join(sections) + caveat, style() + reaction_style())
