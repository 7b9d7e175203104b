"""Results in each output format, a document at a time."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from engine.document import Document, Failure
from engine.render.common import csv
from engine.render.report import brat
from engine.render.report.summary import summary
from engine.serialization import to_json

Results = Iterable[Document | Failure]


def rendered(results: Results, format: str) -> Iterator[str]:
    """The output in pieces, each of which is ready as soon as its document is. An HTML report is one piece."""
    match format:
        case "json":
            yield from (f"{to_json(result)}\n" for result in results)
        case "csv":
            yield csv.to_csv([csv.CHEMICAL_COLUMNS])
            yield from (csv.to_csv(csv.chemical_rows(result)) for result in results)
        case "html":
            from engine.render.report.html_report import report

            yield report(results)
        case _:
            render = brat.annotations if format == "brat" else summary
            yield from (render(result) for result in results if isinstance(result, Document))


def write_brat_folder(results: Results, folder: Path) -> None:
    """Names begin with the document's place in the input, so that none collides and brat lists them in order."""
    folder.mkdir(parents=True, exist_ok=True)
    _write(brat.CONFIGURATION, folder)
    for number, result in enumerate(results, 1):
        if isinstance(result, Document):
            _write(brat.files(result, f"{number:06}-{brat.file_stem(result.id)}"), folder)


def _write(files: dict[str, str], folder: Path) -> None:
    for name, content in files.items():
        (folder / name).write_bytes(content.encode())
