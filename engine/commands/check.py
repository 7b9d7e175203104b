"""List the numbers and formulas in a document that do not agree. Exits with 1 if there are any, and 2 on bad input."""

import argparse
import sys
from pathlib import Path

from engine.document import Document, Failure
from engine.errors import ChemLensError

_FORMATS = {".csv": "csv", ".html": "html"}


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", type=Path, metavar="FILE", help="any file that `analyze` reads; - is standard input")
    add("--format", choices=["text", "csv", "html"], help="default: by the output's suffix, or else text")
    add("--column", metavar="NAME", help="the column or JSON field that holds the text")
    add("--output", "-o", type=Path, metavar="PATH", help="a file to write")
    add("--overwrite", action="store_true", help="replace the output if it exists")


def _check(arguments: argparse.Namespace) -> int:
    from engine.audit.findings import findings
    from engine.commands.analyze import expanded, read_requests
    from engine.pipeline import analyze_many
    from engine.render.report.findings_report import written
    from engine.render.report.summary import printable

    arguments.files = expanded(arguments.files)
    output: Path | None = arguments.output
    if output and output.exists():
        if any(path.exists() and output.samefile(path) for path in arguments.files):
            raise ChemLensError(f"{output} is also an input; choose another --output.")
        if not arguments.overwrite:
            raise ChemLensError(f"{output} already exists; add --overwrite to replace it.")
    results = list(analyze_many(read_requests(arguments.files, arguments.column)))
    documents = [result for result in results if isinstance(result, Document)]
    failures = [result.error for result in results if isinstance(result, Failure)]
    for note in (*failures, *(f"{found.id}: {warning}" for found in documents for warning in found.warnings)):
        print(printable(note), file=sys.stderr)
    format = arguments.format or _FORMATS.get(output.suffix.lower() if output else "", "text")
    content = written(documents, format).encode("utf-8-sig" if format == "csv" else "utf-8")
    try:
        output.write_bytes(content) if output else sys.stdout.buffer.write(content)
    except OSError as error:
        raise ChemLensError(
            f"{output or 'Standard output'} cannot be written ({error.strerror}); choose another --output."
        ) from error
    return 2 if failures else int(any(map(findings, documents)))


def run(arguments: argparse.Namespace) -> int:
    try:
        return _check(arguments)
    except ChemLensError as error:
        print(error, file=sys.stderr)
        return 2
