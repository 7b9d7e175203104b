"""Analyse files: their chemicals, structures, types, relations and reactions."""

import argparse
import glob
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from itertools import chain, islice
from pathlib import Path

from engine.commands.models import available
from engine.corpus.formats import FORMAT_OF_SUFFIX, FORMATS
from engine.document import Document, Failure, Provenance, Request
from engine.errors import ChemLensError

_LOGGED_PROGRESS_SECONDS = 30


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "files",
        nargs="+",
        type=Path,
        metavar="FILE",
        help="text, PDF, Word, HTML, XML, JSON Lines, CSV or Excel; - is standard input",
    )
    add("--format", choices=FORMATS, help="default: text at a terminal, json when piped")
    add("--typing", metavar="NAME", help="the typing model; `chemlens models` lists them")
    add("--anaphora", metavar="NAME", help="the anaphora resolver")
    add("--column", metavar="NAME", help="the column or JSON field that holds the text")
    add("--output", "-o", type=Path, metavar="PATH", help="a file to write; for brat, a folder")
    existing = parser.add_mutually_exclusive_group()
    existing.add_argument("--resume", action="store_true", help="go on from where the JSON output file stops")
    existing.add_argument("--overwrite", action="store_true", help="replace the output if it exists")
    remote = parser.add_mutually_exclusive_group()  # many workers together would pass PubChem's rate limit
    remote.add_argument("--pubchem", action="store_true", help="ask PubChem, sending it names and InChIKeys")
    remote.add_argument("--ray", metavar="ADDRESS", help="run on a Ray cluster; `local` starts one on this machine")
    add("--workers", type=int, metavar="N", help="processes to use (default: as the job and the machine allow)")
    provenance = parser.add_argument_group("provenance, for --format ord").add_argument
    provenance("--ord-name", metavar="NAME", help="who makes the records")
    provenance("--ord-email", metavar="ADDRESS", help="their email address")
    provenance("--ord-doi", metavar="DOI", help="of the paper that the text is from")
    provenance("--ord-patent", metavar="NUMBER", help="of the patent that the text is from")


def run(arguments: argparse.Namespace) -> int:
    from engine.corpus.output import only_writer

    _settle(arguments)
    output: Path | None = arguments.output
    try:
        if output and arguments.format != "brat":
            output.parent.stat()  # the lock would make a misspelt folder
        with only_writer(output):
            report = _run(arguments, output)
    except BrokenPipeError:
        raise
    except OSError as error:
        place = output or "Standard output"
        raise ChemLensError(f"{place} cannot be written ({error.strerror}); choose another --output.") from error
    if report.failures and report.rows > 1:
        print(f"{report.failures:,} of {report.rows:,} documents could not be analysed.", file=sys.stderr)
    return int(report.failures > 0)


def _run(arguments: argparse.Namespace, output: Path | None) -> "_Report":
    from engine.corpus.output import has_content, once_there_is_a_result
    from engine.corpus.resuming import Finished, replace_rows, skip_finished

    is_used = output is not None and has_content(output)
    if is_used and not (arguments.resume or arguments.overwrite):
        raise ChemLensError(f"{output} already exists; add --resume to go on with it, or --overwrite.")
    requests, done = read_requests(arguments.files, arguments.column), Finished(0, 0, {})
    if output and is_used and arguments.resume:
        done = skip_finished(output, requests, arguments.typing, arguments.anaphora)
    # Reading ahead refuses a bad file before any model loads.
    first = list(islice(requests, 2))
    if arguments.format == "brat" and not output and len(first) > 1:
        raise ChemLensError("brat needs a pair of files for each document; give --output FOLDER.")
    report = _Report(done.rows, done.failures, shares_screen=not output and sys.stdout.isatty())
    pending = chain(done.to_retry.values(), first, requests)
    results = report.following(_analysed(pending, arguments) if first or done.to_retry else [])
    if output and done.to_retry:
        replace_rows(output, done.to_retry, results)
    elif output and is_used and arguments.overwrite:
        results = once_there_is_a_result(results, output)
    _write(results, arguments)
    return report


def _settle(arguments: argparse.Namespace) -> None:
    """Fills in the defaults, and refuses options that do not fit together."""
    arguments.files = expanded(arguments.files)
    for kind, names in available().items():
        name = getattr(arguments, kind) or names[0]
        if name not in names:
            raise ChemLensError(f"There is no {kind} model named {name!r}; choose one of {', '.join(names)}.")
        setattr(arguments, kind, name)
    output: Path | None = arguments.output
    if not arguments.format:
        shown = "text" if sys.stdout.isatty() else "json"
        arguments.format = FORMAT_OF_SUFFIX.get(output.suffix.lower(), "json") if output else shown
    if arguments.workers is not None and arguments.workers < 1:
        raise ChemLensError("--workers counts processes; give a number from 1 up.")
    if arguments.resume and not (output and arguments.format == "json"):
        raise ChemLensError("--resume goes on with a JSON output file; give --output FILE and --format json.")
    arguments.provenance = Provenance(arguments.ord_name, arguments.ord_email, arguments.ord_doi, arguments.ord_patent)
    if arguments.format == "ord":
        from engine.render.ord.dataset import check_provenance

        check_provenance(arguments.provenance)
        if output and output.suffix.lower() in (".pb", ".gz", ".json", ".parquet"):
            raise ChemLensError(f"{output} would hold protobuf's text format; give it the suffix .pbtxt.")
    if output and output.exists() and any(path.exists() and output.samefile(path) for path in arguments.files):
        raise ChemLensError(f"{output} is also an input; choose another --output.")


def expanded(paths: list[Path]) -> list[Path]:
    """Windows' shells leave `*.pdf` to the program. A pattern that matches nothing stays, to be reported."""

    def matches(path: Path) -> list[str]:
        is_pattern = not os.path.exists(path) and any(sign in str(path) for sign in "*?")
        return sorted(glob.glob(str(path).replace("[", "[[]"))) if is_pattern else []

    return [Path(match) for path in paths for match in matches(path) or [str(path)]]


def read_requests(paths: list[Path], column: str | None) -> Iterator[Request | Failure]:
    """Among several files, a bad one is a failed row like any other."""
    from engine.files.formats import display_name, read_path

    for path in paths:
        try:
            yield from read_path(path, column=column)
        except ChemLensError as error:
            if len(paths) == 1:
                raise
            yield Failure(display_name(path), str(error))


def _analysed(requests: Iterator[Request | Failure], arguments: argparse.Namespace) -> Iterator[Document | Failure]:
    models = {"typing": arguments.typing, "anaphora": arguments.anaphora}
    if arguments.ray:
        from engine.corpus.cluster import analyze_on_ray

        return analyze_on_ray(requests, address=arguments.ray, workers=arguments.workers, **models)
    from engine.pipeline import analyze_many

    return analyze_many(requests, pubchem=arguments.pubchem, workers=arguments.workers, **models)


def _write(results: Iterable[Document | Failure], arguments: argparse.Namespace) -> None:
    from engine.corpus.output import is_new_file
    from engine.corpus.writing import rendered, write_brat_folder

    output: Path | None = arguments.output
    if output and arguments.format == "brat":
        write_brat_folder(results, output)
        return
    pieces = rendered(results, arguments.format, arguments.provenance)
    first = list(islice(pieces, 1))  # a report is one piece, which comes only at the end
    with output.open("ab" if arguments.resume else "wb") if output else nullcontext(sys.stdout.buffer) as file:
        if arguments.format.endswith("csv") and (output or is_new_file(file)):
            file.write("\ufeff".encode())  # without the mark, Excel does not take the file for UTF-8
        for piece in chain(first, pieces):
            file.write(piece.encode())
            file.flush()


class _Report:
    """Counts results as they pass, and tells standard error of progress, warnings and failures."""

    def __init__(self, rows: int, failures: int, *, shares_screen: bool) -> None:
        self.rows, self.failures, self.shares_screen = rows, failures, shares_screen

    def following(self, results: Iterable[Document | Failure]) -> Iterator[Document | Failure]:
        from tqdm import tqdm

        from engine.render.report.summary import printable

        is_live = sys.stderr.isatty()
        pause = 0.5 if is_live else _LOGGED_PROGRESS_SECONDS
        with tqdm(
            unit=" documents", initial=self.rows, mininterval=pause, maxinterval=pause, delay=pause, leave=False
        ) as bar:
            for result in results:
                self.rows += 1
                self.failures += isinstance(result, Failure)
                notes = (
                    [result.error]
                    if isinstance(result, Failure)
                    else [f"{result.id}: {note}" for note in result.warnings]
                )
                for note in notes:
                    print("\r\x1b[K" * is_live + printable(note), file=sys.stderr)
                if is_live and self.shares_screen:
                    bar.clear()
                yield result
                bar.update()
