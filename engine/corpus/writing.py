"""Results in each output format, a document at a time."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from engine.corpus.formats import FORMATS
from engine.document import Document, Failure, Provenance
from engine.errors import ChemLensError
from engine.render.common import csv
from engine.render.report import brat
from engine.render.report.summary import summary
from engine.serialization import to_json

Results = Iterable[Document | Failure]


def rendered(results: Results, format: str, provenance: Provenance | None = None) -> Iterator[str]:
    """The output in pieces, each of which is ready as soon as its document is. An HTML report is one piece."""
    match format:
        case "json":
            yield from (f"{to_json(result)}\n" for result in results)
        case "csv":
            yield csv.to_csv([csv.CHEMICAL_COLUMNS])
            yield from (csv.to_csv(csv.chemical_rows(result)) for result in results)
        case "reactions-csv" | "compounds-csv" | "reaction-smiles" | "compounds-sdf":
            yield from _tabulated((result for result in results if isinstance(result, Document)), format)
        case "ord":
            from engine.render.ord.dataset import dataset_pieces

            yield from dataset_pieces((result for result in results if isinstance(result, Document)), provenance)
        case "html":
            from engine.render.report.html_report import report

            yield report(results)
        case _:
            render = brat.annotations if format == "brat" else summary
            yield from (render(result) for result in results if isinstance(result, Document))


def _tabulated(documents: Iterable[Document], format: str) -> Iterator[str]:
    from engine.render.report import tables

    if format.endswith("-csv"):
        is_reactions = format == "reactions-csv"
        yield csv.to_csv([tables.REACTION_COLUMNS if is_reactions else tables.COMPOUND_COLUMNS])
        yield from map(csv.to_csv, map(tables.reaction_rows if is_reactions else tables.compound_rows, documents))
    else:
        write = tables.reaction_lines if format == "reaction-smiles" else tables.compound_records
        yield from map("".join, map(write, documents))


def export(documents: Document | Results, format: str, provenance: Provenance | None = None) -> str:
    """One or more analyses as the text of a file, in any of the command line's formats. "ord" needs `provenance`."""
    if format not in FORMATS:
        raise ChemLensError(f"There is no format named {format!r}; choose one of {', '.join(FORMATS)}.")
    return "".join(rendered([documents] if isinstance(documents, Document) else documents, format, provenance))


def write_brat_folder(results: Results, folder: Path) -> None:
    """Names begin with the document's place in the input, so that none collides and brat lists them in order.

    An earlier run's files are removed, and any others are left.
    """
    folder.mkdir(parents=True, exist_ok=True)
    for suffix in ("txt", "ann"):
        for earlier in list(folder.glob(f"{'[0-9]' * 6}*-*.{suffix}")):
            earlier.unlink()
    _write(brat.CONFIGURATION, folder)
    for number, result in enumerate(results, 1):
        if isinstance(result, Document):
            _write(brat.files(result, f"{number:06}-{brat.file_stem(result.id)}"), folder)


def _write(files: dict[str, str], folder: Path) -> None:
    for name, content in files.items():
        (folder / name).write_bytes(content.encode())
