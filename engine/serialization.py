"""Documents to JSON and back. What is read is checked, since users may have edited it."""

from collections.abc import Iterator

import msgspec

from engine import limits
from engine.document import FORMAT, Document, Failure, Measurement, Spectrum
from engine.errors import ChemLensError
from engine.spans import Span

_REMEDY = "open a file saved by ChemLens, or analyse the text again"


class _Header(msgspec.Struct):
    format: int


def to_json(document: Document | Failure) -> str:
    """One line. The separators that `str.splitlines` knows beyond JSON's are escaped too."""
    line = msgspec.json.encode(document).decode()
    return line.replace("\x85", "\\u0085").replace("\u2028", "\\u2028").replace("\u2029", "\\u2029")


def from_json(data: str | bytes, name: str = "The file") -> Document:
    """`name` stands for the data in errors."""
    data = data.removeprefix(b"\xef\xbb\xbf") if isinstance(data, bytes) else data.removeprefix("\ufeff")
    try:
        if msgspec.json.decode(data, type=_Header).format > FORMAT:
            raise ChemLensError(f"{name} was saved by a newer ChemLens; upgrade to open it.")
        document = msgspec.json.decode(data, type=Document)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise ChemLensError(f"{name} is not one saved analysis ({error}); {_REMEDY}.") from error
    if fault := next(_faults(document), None):
        raise ChemLensError(f"{name} is damaged ({fault}); {_REMEDY}.")
    return document


def spans_in(record: object) -> Iterator[Span]:
    """Every place held anywhere in a record."""
    if isinstance(record, Span):
        yield record
    elif isinstance(record, msgspec.Struct | tuple):
        for value in record if isinstance(record, tuple) else msgspec.structs.astuple(record):
            yield from spans_in(value)


def _faults(document: Document) -> Iterator[str]:
    if len(document.text) > limits.MAX_DOCUMENT_CHARACTERS:
        yield f"its text is over {limits.MAX_DOCUMENT_CHARACTERS:,} characters"
    for span in (*spans_in(document), *(chemical.span for chemical in document.chemicals)):
        if not 0 <= span.start <= span.end <= len(document.text):
            yield f"the span {list(span)} is outside its text"
    for chemical in document.chemicals:
        if chemical.span.of(document.text) != chemical.text:
            yield f"the chemical at {list(chemical.span)} does not match its text"
    for index, mention in enumerate(document.mentions):
        if mention.id != index or not mention.spans:
            yield f"mention {index} is misnumbered or empty"
    steps = [index for compound in document.compounds for index in (*compound.made_in, *compound.used_in)]
    steps += [index for route in document.routes for link in (route.reactions, *route.links) for index in link]
    if not all(0 <= index < len(document.reactions) for index in steps):
        yield "a compound or a route points at a reaction that is not there"
    records: list[Spectrum | Measurement] = [*document.spectra, *document.measurements]
    for record in records:
        for place, among in ((record.reaction, document.reactions), (record.compound, document.compounds)):
            if place is not None and not 0 <= place < len(among):
                yield "some data points at a reaction or a compound that is not there"
    if not all(compound.names for compound in document.compounds):
        yield "a compound has no name"
    for relation in document.relations:
        if not all(0 <= end < len(document.mentions) for end in (relation.anaphor, relation.antecedent)):
            yield "a relation points at a mention that is not there"
