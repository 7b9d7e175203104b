"""A document as the files that the brat annotation tool opens."""

import io
import re
import zipfile
from collections.abc import Iterable

from engine.document import RELATION_TYPES, Document
from engine.spans import Span

# Without this file beside them, brat marks every type as unknown.
CONFIGURATION = {
    "annotation.conf": "[entities]\nENTITY\nCHEMICAL\n\n[relations]\n"
    + "".join(f"{name.upper()}\tArg1:ENTITY, Arg2:ENTITY\n" for name in RELATION_TYPES)
    + "<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>\n\n[events]\n\n[attributes]\n",
}
_BREAKS = "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029\t"
_FRAGMENT = re.compile(rf"\S(?:[^{_BREAKS}]*\S)?")


def annotations(document: Document) -> str:
    """The .ann file. In a relation, Arg1 is the anaphor and Arg2 its antecedent."""
    lines = [_entity(mention.id + 1, "ENTITY", mention.spans, document.text) for mention in document.mentions]
    for number, chemical in enumerate(document.chemicals, len(document.mentions) + 1):
        lines.append(_entity(number, "CHEMICAL", [chemical.span], document.text))
        if note := " ".join(" ".join([chemical.smiles or "", *chemical.types]).split()):
            lines.append(f"#{number}\tAnnotatorNotes T{number}\t{note}")
    for number, relation in enumerate(document.relations, 1):
        lines.append(f"R{number}\t{relation.type.upper()} Arg1:T{relation.anaphor + 1} Arg2:T{relation.antecedent + 1}")
    return "".join(f"{line}\n" for line in lines)


def _entity(number: int, label: str, spans: Iterable[Span], text: str) -> str:
    """An annotation is one line, so a span that crosses a line break is written as fragments."""
    fragments = [match for span in spans for match in _FRAGMENT.finditer(text, *span)]
    places = ";".join(f"{match.start()} {match.end()}" for match in fragments)
    return f"T{number}\t{label} {places}\t{' '.join(match[0] for match in fragments)}"


def file_stem(id: str | None) -> str:
    """A name that is safe in a folder and in brat's addresses."""
    return re.sub(r"[^A-Za-z0-9_-]+", "_", re.sub(r"\.\w{2,5}$", "", id or "")).strip("_-")[-100:] or "document"


def stem_of(document: Document) -> str:
    """For a download: its id, or else its product, or else its first words."""
    products = (row.name for step in document.reactions for row in step.playing("product") if row.smiles)
    return file_stem(document.id or next(products, "_".join(document.text[:100].split()[:5]))[:50] + " ")


def files(document: Document, stem: str) -> dict[str, str]:
    # A reader that turns CRLF into LF would shift every offset.
    text = document.text.replace("\r\n", " \n").replace("\r", "\n")
    return {f"{stem}.txt": text, f"{stem}.ann": annotations(document)}


def archive(document: Document) -> bytes:
    """A zip file to unpack in brat's data folder."""
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as folder:
        for name, content in (files(document, stem_of(document)) | CONFIGURATION).items():
            folder.writestr(name, content)
    return output.getvalue()
