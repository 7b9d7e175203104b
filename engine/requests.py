"""What any text must meet before it is analysed."""

from engine import limits
from engine.document import Request
from engine.errors import ChemLensError


def checked(request: Request, place: str) -> Request:
    """`place` names the file or row in errors."""
    if not request.text.strip():
        raise ChemLensError(f"{place} has no text; give a procedure to analyse.")
    check_length(len(request.text), place)
    for span in (*(request.spans or ()), *(place for edit in request.corrections for place in edit.places)):
        if not 0 <= span.start < span.end <= len(request.text):
            raise ChemLensError(
                f"{place} has the span {list(span)}, which is not within its {len(request.text):,} characters; "
                "give [start, end] with the end left out."
            )
    if not all(0 <= drawing.span.start <= drawing.span.end <= len(request.text) for drawing in request.drawings):
        raise ChemLensError(f"{place} has a drawing outside its text; open the file again.")
    return request


def check_length(characters: int, place: str) -> None:
    if characters > limits.MAX_DOCUMENT_CHARACTERS:
        raise ChemLensError(
            f"{place} is over the limit of {limits.MAX_DOCUMENT_CHARACTERS:,} characters; split it into parts."
        )
