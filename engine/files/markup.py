"""HTML, JATS and USPTO XML. Nothing that a file points to, such as a DTD or an entity, is ever fetched."""

import warnings
from collections.abc import Iterator
from typing import TYPE_CHECKING

from engine.errors import ChemLensError
from engine.files.decoding import decode
from engine.requests import check_length
from engine.text.cleaning import raised

if TYPE_CHECKING:
    from bs4 import Tag


def _names(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


# Menus, scripts, and what a publisher or a patent office records about the document.
_SKIPPED = _names(
    "script style noscript template nav footer aside button select svg iframe head "
    "journal-meta article-id article-categories contrib-group aff author-notes pub-date history permissions counts "
    "custom-meta-group volume issue fpage lpage elocation-id funding-group object-id tex-math annotation "
    "us-bibliographic-data-grant us-bibliographic-data-application"
)
_BLOCKS = _names(
    "p div h1 h2 h3 h4 h5 h6 li ul ol dl dt dd blockquote pre section article main header table caption figure "
    "figcaption hr title article-title sec abstract list-item fig table-wrap ref fn kwd def-item disp-formula ack "
    "heading claim-text invention-title tables"
)
_ROWS, _CELLS = _names("tr row"), _names("td th entry")
# The parts of a reference stand side by side in JATS, with no space between them.
_SPACED = _names("label surname given-names source year page-range pub-id")
_PARAGRAPH = "\n\n"


def text_of(data: bytes, name: str) -> str:
    """Blocks are parted by a blank line, a table's rows by a line break and its cells by tabs."""
    from bs4 import BeautifulSoup, XMLParsedAsHTMLWarning

    with warnings.catch_warnings(action="ignore", category=XMLParsedAsHTMLWarning):
        # Python's own parser reads both languages, and knows nothing of DTDs.
        soup = BeautifulSoup(decode(data, name), "html.parser")
    pieces, length = [], 0
    for piece in _pieces(soup):
        pieces.append(piece)
        check_length(length := length + len(piece.strip()), name)
    # The parser takes the end of a DOCTYPE that declares entities for text.
    blocks = map(_tidied, "".join(pieces).lstrip().removeprefix("]>").split(_PARAGRAPH))
    if not (text := _PARAGRAPH.join(filter(None, blocks))):
        raise ChemLensError(
            f"{name} has no text outside its scripts and menus; save the page as PDF, or paste its text."
        )
    return text


def _tidied(block: str) -> str:
    cells = (row.lstrip(" ").removeprefix("\t").split("\t") for row in block.split("\n"))
    rows = ("\t".join(" ".join(cell.split()) for cell in row).rstrip("\t") for row in cells)
    return "\n".join(filter(None, rows))


def _is_skipped(tag: "Tag") -> bool:
    is_citation = (
        tag.name == "xref" and tag.get("ref-type") == "bibr" and tag.parent is not None and tag.parent.name == "sup"
    )
    return tag.name in _SKIPPED or tag.has_attr("hidden") or tag.get("role") == "navigation" or is_citation


def _pieces(root: "Tag") -> Iterator[str]:
    """With a stack of its own, since unclosed tags nest without limit."""
    from bs4 import CData, NavigableString, Tag

    pending: list[tuple[object, bool]] = [(root, False)]
    while pending:
        node, in_row = pending.pop()
        if type(node) is str:
            yield node
        elif type(node) in (NavigableString, CData):
            yield str(node).translate({ord(space): " " for space in "\n\r\t"})
        elif isinstance(node, Tag) and not _is_skipped(node):
            if node.name == "sup":
                yield _superscript(node)
                continue
            before, after = _edges(node, in_row)
            yield before
            pending.append((after, in_row))
            pending += [(child, in_row or node.name in _ROWS) for child in reversed(node.contents)]


def _superscript(tag: "Tag") -> str:
    return "" if tag.find("xref", attrs={"ref-type": "bibr"}) else raised(" ".join(tag.get_text().split()))


def _edges(tag: "Tag", in_row: bool) -> tuple[str, str]:
    if tag.name in _CELLS:
        return "\t", ""
    if tag.name in _ROWS:  # HTML may leave rows and cells unclosed, so each is marked where it opens
        return "\n", ""
    if in_row:  # nothing within a cell may end its row
        return (" ", " ") if tag.name in _BLOCKS or tag.name in ("br", "break") else ("", "")
    if tag.name in ("br", "break"):
        return "", "\n"
    # A section's number stays on the line of its title.
    is_numbered = tag.name == "title" and (label := tag.find_previous_sibling()) and label.name == "label"
    if tag.name in _BLOCKS:
        return "" if is_numbered else _PARAGRAPH, _PARAGRAPH
    return "", " " * (tag.name in _SPACED)
