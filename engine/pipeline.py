"""Runs the stages of an analysis, in batches. The app, the command line and scoring all come through here."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from importlib import import_module
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from more_itertools import chunked, constrained_batches, spy
from msgspec.structs import replace

from engine.anaphora.resolvers import NEURAL, reader_checkpoint
from engine.annotation.entries import find_entries
from engine.annotation.layout import read_layout
from engine.annotation.wording import Wording
from engine.document import Chemical, Correction, Document, Drawing, Failure, Request
from engine.drafts import Draft, analysed, for_user
from engine.entity_typing.variants import DEFAULT
from engine.errors import ChemLensError
from engine.examples import EXAMPLES
from engine.linking import linker, reagents, synonyms
from engine.memory import after_a_batch, collector_paused
from engine.parallel.crew import CREW, default_workers
from engine.parallel.sharing import begun, shared
from engine.spans import Span
from engine.text.cleaning import clean

if TYPE_CHECKING:
    from engine.reader.inference import Findings, Reader
    from engine.reader.structure import Structure

Progress = Callable[[int, int], None]
OnNames = Callable[[Sequence[Chemical]], None]

_BATCH_DOCUMENTS = 96
_LONG_BATCH = 16  # entries of one long document
# A helper takes about as long to start as these take to analyse.
_BATCHES_A_HELPER = 2
_CHARACTERS_A_HELPER = 100_000
_BATCH_CHARACTERS = 100_000


class _Settings(NamedTuple):
    typing: str
    anaphora: str
    pubchem: bool
    workers: int | None

    @classmethod
    def of(cls, typing: str, anaphora: str, pubchem: bool, workers: int | None) -> _Settings:
        if workers is not None and workers < 1:
            raise ChemLensError("workers counts processes; give a number from 1 up.")
        return cls(typing, anaphora, pubchem, workers)

    def hire(self, helpers: int) -> None:
        if helpers or CREW.helpers:
            most = (self.workers or default_workers()) - 1
            CREW.hire(helpers, most, partial(warm_up, self.typing, self.anaphora))


@collector_paused()
def analyze(
    text: str,
    *,
    id: str | None = None,
    typing: str = DEFAULT,
    anaphora: str = NEURAL,
    spans: Iterable[Sequence[int]] | None = None,
    corrections: Iterable[Correction] = (),
    drawings: Iterable[Drawing] = (),
    pubchem: bool = False,
    progress: Progress | None = None,
    on_names: OnNames | None = None,
    workers: int | None = None,
) -> Document:
    """Finds the chemicals, structures, types, relations and reactions in a text.

    With `spans`, exactly those mentions are typed, in that order. `pubchem` sends names to PubChem.
    `progress` is told how many procedures are done, and of how many, and `on_names` the chemicals that each
    procedure adds, before labels are resolved and types are known. `workers` is the most processes to use.
    """
    given = None if spans is None else tuple(Span(*span) for span in spans)
    draft = Draft(Request(text, id, given, tuple(corrections), tuple(drawings)))
    return _finish([draft], _Settings.of(typing, anaphora, pubchem, workers), progress, on_names)[0]


def analyze_many(
    requests: Iterable[Request | Failure],
    *,
    typing: str = DEFAULT,
    anaphora: str = NEURAL,
    pubchem: bool = False,
    workers: int | None = None,
) -> Iterator[Document | Failure]:
    """One result for each request, in order, holding only a few batches in memory."""

    def size(request: Request | Failure) -> int:
        return len(request.text) if isinstance(request, Request) else 0

    settings = _Settings.of(typing, anaphora, pubchem, workers)
    opening, batches = spy(constrained_batches(requests, _BATCH_CHARACTERS, _BATCH_DOCUMENTS, size, strict=False), 2)
    # The entries of a lone document are shared out instead. One process keeps to PubChem's rate limit.
    if len(opening) < 2 or pubchem or workers == 1:
        yield from chain.from_iterable(_batch_results(settings, batch) for batch in batches)
        return
    least = int(sum(map(size, chain(*opening))) > 2 * _CHARACTERS_A_HELPER)
    run = partial(_batch_results, settings._replace(workers=1))
    results = shared(run, batches, hire=lambda seen: settings.hire(seen // _BATCHES_A_HELPER or least))
    yield from chain.from_iterable(results)


def _batch_results(settings: _Settings, batch: Sequence[Request | Failure]) -> list[Document | Failure]:
    if any(isinstance(request, Request) for request in batch):
        warm_up(settings.typing, settings.anaphora)  # a model that cannot load is no fault of one row
    after_a_batch()
    return _results(batch, settings)


def start_helper() -> None:
    """Has a second process ready for the first long document, if the machine has room for one."""
    CREW.hire(1, default_workers() - 1, warm_up_for_files)


def warm_up_for_files() -> None:
    """Also loads what a paragraph seldom needs, and a whole paper nearly always does."""
    warm_up()
    for module in ("pypdfium2", "engine.files.pdf.document"):
        import_module(module)
    synonyms.entries("water")
    analyze(EXAMPLES[0].text, workers=1)  # tables load, and Java compiles, on first use


@collector_paused()
def names_by_entry(anaphora: str, text: str) -> list[list[Chemical]]:
    """Only the reader's part of an analysis."""
    draft = Draft(Request(text))
    _read([draft], _Settings(DEFAULT, anaphora, False, 1), None, None)
    return [findings.names for findings in draft.findings]


def warm_up(typing: str = DEFAULT, anaphora: str = NEURAL) -> str:
    """Loads the models and names the device that they are on."""
    _reader(anaphora)
    from engine.devices import choice
    from engine.entity_typing import typer

    typer.warm_up(typing)
    reagents.index()
    read_layout("1 mg")
    return " ".join(filter(None, [str(choice().device), choice().note and f"({choice().note})"]))


def structures(text: str, *, is_one_entry: bool = False) -> list[Structure]:
    """What the default reader's heads say of each entry of a text that is clean already."""
    wording = read_layout(text)
    entries = [Span(0, len(text))] if is_one_entry else find_entries(wording)
    found = _reader(NEURAL).read([(wording, entry) for entry in entries])
    return [findings.structure for findings in found if findings.structure]


def candidate_mentions(text: str, anaphora: str = NEURAL) -> list[tuple[Span, ...]]:
    """What the mention tagger finds, linked or not."""
    cleaned = clean(text)
    wording = read_layout(cleaned.text)
    by_entry = _reader(anaphora).read([(wording, entry) for entry in find_entries(wording)])
    return [tuple(map(cleaned.to_original, mention)) for findings in by_entry for mention in findings.candidates]


@collector_paused()
def _results(batch: Sequence[Request | Failure], settings: _Settings) -> list[Document | Failure]:
    """A batch that fails is run again row by row, so that one row cannot stop a corpus."""
    try:
        drafts = [Draft(request) for request in batch if isinstance(request, Request)]
        documents = iter(_finish(drafts, settings))
    except Exception as error:
        if len(batch) > 1:
            return [result for request in batch for result in _results([request], settings)]
        unforeseen = f"ChemLens failed on this text ({error!r}); please report it."
        return [Failure(batch[0].id, str(error) if isinstance(error, ChemLensError) else unforeseen)]
    return [next(documents) if isinstance(request, Request) else request for request in batch]


def _reader(anaphora: str) -> Reader:
    checkpoint = reader_checkpoint(anaphora)
    # Java starts while torch is imported, which is why that import waits until now.
    linker.warm_up()
    from engine.reader.loading import shared_reader

    return shared_reader(checkpoint)


def _finish(
    drafts: list[Draft],
    settings: _Settings,
    progress: Progress | None = None,
    on_names: OnNames | None = None,
) -> list[Document]:
    if not drafts:
        return []
    typing, anaphora, pubchem, workers = settings
    _read(drafts, settings, progress, on_names)
    from engine.entity_typing.typer import type_chemicals

    type_all, untyped = partial(type_chemicals, variant=typing), list[tuple[str, list[Chemical]]]()
    is_shared = len(drafts) == 1 and len(drafts[0].procedures) > _LONG_BATCH and workers != 1
    results: list[Callable[[], list[list[Chemical]]]] = []

    def note(text: str, chemicals: list[Chemical]) -> None:
        """A long document is typed elsewhere while its reactions are built here."""
        untyped.append((text, chemicals))
        results.extend([begun(type_all, untyped)] if is_shared else [])

    documents = [analysed(draft, anaphora, pubchem, partial(note, draft.text)) for draft in drafts]
    typed = results[0]() if results else type_all(untyped)
    return [
        for_user(draft, replace(document, chemicals=tuple(chemicals), typing=typing))
        for draft, document, chemicals in zip(drafts, documents, typed, strict=True)
    ]


@collector_paused()
def _read_entries(anaphora: str, wordings: Sequence[Wording], entries: Sequence[tuple[int, Span]]) -> list[Findings]:
    procedures = [(wordings[number], span) for number, span in entries]
    found = _reader(anaphora).read(procedures)
    if all(findings.structure for findings in found):
        return found
    # A user's checkpoint of format 1 has no heads for it.
    lent = zip(found, _reader(NEURAL).read(procedures), strict=True)
    return [findings._replace(structure=other.structure) for findings, other in lent]


def _entry_batches(drafts: list[Draft]) -> list[list[tuple[int, Span]]]:
    """Each entry with its draft's number. A lone document's opening comes first, since the app shows it meanwhile."""
    entries = [(number, span) for number, draft in enumerate(drafts) for span in draft.procedures]
    size, opening = (_BATCH_DOCUMENTS * 2, 0) if len(drafts) > 1 else (_LONG_BATCH, _LONG_BATCH)
    # Like lengths need less padding, and short entries at the end keep no process waiting for another.
    longest_first = sorted(entries[opening:], key=lambda entry: entry[1].start - entry[1].end)
    return list(chunked(entries[:opening] + longest_first, size))


def _read(drafts: list[Draft], settings: _Settings, progress: Progress | None, on_names: OnNames | None) -> None:
    batches = _entry_batches(drafts)
    run, wordings = partial(_read_entries, settings.anaphora), [draft.wording for draft in drafts]
    results: Iterable[list[Findings]] = (run(wordings, batch) for batch in batches)
    if len(batches) > 1 and settings.workers != 1:
        settings.hire(sum(len(draft.text) for draft in drafts) // _CHARACTERS_A_HELPER)
        results = shared(run, batches, context=wordings)
    found: dict[tuple[int, Span], Findings] = {}
    for batch, own in zip(batches, results, strict=True):
        found.update(zip(batch, own, strict=True))
        if on_names:
            for findings in own:
                on_names(findings.names)
        if progress:
            progress(len(found), sum(map(len, batches)))
    for number, draft in enumerate(drafts):
        draft.findings = [found[number, span] for span in draft.procedures]
        draft.names = [name for findings in draft.findings for name in findings.names]
