"""One document in a workspace: its corrections, their history, and its analysis."""

import re
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from threading import Thread
from typing import NamedTuple

from msgspec.structs import replace

from engine.document import Chemical, Correction, Document, Request
from engine.entity_typing.variants import DEFAULT
from engine.errors import ChemLensError
from engine.spans import Span

Corrections = tuple[Correction, ...]
Key = tuple[str | None, str]

_LONG_TEXT, _FIRST_CHARACTERS, _FIRST_ENTRIES = 40_000, 2_500, 12
_BREAK = re.compile(r"[a-z)\d]\.\s+(?=[A-Z(\[\d])|\n\n")
_MEASUREMENT = re.compile(r"mmol\b|δ")


class Options(NamedTuple):
    """The settings that an analysis depends on."""

    typing: str = DEFAULT
    anaphora: str = "neural"
    pubchem: bool = False


def key_of(source: Request | Document) -> Key:
    return source.id, source.text


def _first_entries(text: str) -> str:
    """The sentences around a text's first measurement: something to show while the whole is laid out."""
    if not (found := _MEASUREMENT.search(text)):
        return ""
    start = max(0, found.start() - _FIRST_CHARACTERS // 3)
    # A name that was cut in two might be read as another compound.
    breaks = [match.end() for match in _BREAK.finditer(text, start, start + _FIRST_CHARACTERS)]
    return text[start and breaks[0] : breaks[-1]].strip() if breaks else ""


class Job:
    """An analysis on a thread of its own, so that it goes on through a change of page or a reload."""

    def __init__(self, request: Request, options: Options, document: Document | None = None) -> None:
        self.request, self.options, self.progress, self.is_wanted = request, options, (0, 0), True
        self.names: list[Chemical] = []  # the largest compound of each of the first entries
        self.result: Future[Document] = Future()
        if document:
            self.result.set_result(document)
        else:
            Thread(target=self._run, daemon=True).start()

    @property
    def is_long(self) -> bool:
        return len(self.request.text) >= _LONG_TEXT

    def _note(self, done: int, total: int) -> None:
        if not self.is_wanted:
            raise ChemLensError("This reading was overtaken by a newer one; reload the page.")
        self.progress = done, total

    def _note_names(self, names: Sequence[Chemical]) -> None:
        compounds = [name for name in names if name.smiles and not name.role and not name.text.isalpha()]
        for largest in sorted(compounds, key=lambda name: len(name.smiles or ""))[-1:]:
            if len(self.names) < _FIRST_ENTRIES and all(largest.smiles != shown.smiles for shown in self.names):
                self.names.append(largest)

    def _note_entries(self, entries: Sequence[Sequence[Chemical]]) -> None:
        for names in entries:
            self._note_names(names)

    def _run(self) -> None:
        from engine import analyze
        from engine.parallel.sharing import aside
        from engine.pipeline import names_by_entry

        request = self.request
        try:
            if self.is_long and not request.corrections and (first := _first_entries(request.text)):
                aside(partial(names_by_entry, self.options.anaphora), first, self._note_entries)
            document = analyze(
                request.text,
                id=request.id,
                spans=request.spans,
                corrections=request.corrections,
                drawings=request.drawings,
                progress=self._note,
                on_names=self._note_names,
                **self.options._asdict(),
            )
            self.result.set_result(replace(document, warnings=(*request.warnings, *document.warnings)))
        except Exception as error:  # whoever waits for the result raises it
            self.result.set_exception(error)


def _steps_to(corrections: Corrections) -> list[Corrections]:
    """The states before each step. Saved corrections with one action and value in a row were made together."""
    sizes = [len(list(group)) for _, group in groupby(corrections, lambda edit: (edit.action, edit.value))]
    return [corrections[: sum(sizes[:count])] for count in range(len(sizes))]


@dataclass(eq=False)
class Work:
    request: Request
    rows: list[Request] = field(default_factory=list)  # the texts of the file that it came from
    earlier: list[Corrections] = field(default_factory=list)
    undone: list[Corrections] = field(default_factory=list)
    kept_answers: Corrections = ()  # from PubChem, in the analysis that was reopened
    own_models: dict[str, tuple[str, str]] = field(default_factory=dict)  # each with the setting that it overrides
    job: Job | None = None
    selected: Span | None = None
    procedure: int = 0
    is_new: bool = True  # it has not been shown yet

    @property
    def is_corrected(self) -> bool:
        return bool(self.request.corrections or self.earlier or self.undone)

    def correct(self, corrections: Corrections) -> None:
        self.earlier.append(self.request.corrections)
        self.request, self.undone = replace(self.request, corrections=corrections), []

    def undo(self) -> None:
        self._step(self.earlier, self.undone)

    def redo(self) -> None:
        self._step(self.undone, self.earlier)

    def _step(self, source: list[Corrections], target: list[Corrections]) -> None:
        if source:
            target.append(self.request.corrections)
            self.request = replace(self.request, corrections=source.pop())

    def reopen(self, document: Document, settings: Options) -> None:
        """Takes a finished analysis, which keeps its models and whatever PubChem told it."""
        from engine.anaphora.resolvers import resolver_names
        from engine.corrections.names import other_answers, with_answers
        from engine.entity_typing.variants import variant_names

        corrections = with_answers(document)
        if not self.is_corrected:
            self.earlier = _steps_to(corrections)
        elif corrections != self.request.corrections:
            self.correct(corrections)
        self.request = Request(document.text, document.id, corrections=corrections, drawings=document.drawings)
        self.kept_answers = other_answers(document)
        self.own_models = {
            kind: (name, getattr(settings, kind))
            for kind, installed in (("typing", variant_names()), ("anaphora", resolver_names()))
            if (name := getattr(document, kind)) in installed
        }
        self.job = Job(self._to_analyse(), self._options(settings), document)

    def edited(self, text: str) -> "Work":
        """The work on another version of its text."""
        from engine.corrections.places import moved

        states = [self.kept_answers, self.request.corrections, *self.earlier]
        places = moved(self.request.text, text, {at for state in states for edit in state for at in edit.places})
        answers, now, *earlier = (
            tuple(edit.moved(places.__getitem__) for edit in state if places.keys() >= set(edit.places))
            for state in states
        )
        history = [state for state, _ in groupby([*earlier, now])][:-1]
        return Work(
            Request(text, corrections=now),
            earlier=history,
            kept_answers=answers,
            own_models={**self.own_models},
            procedure=self.procedure,
            is_new=False,
        )

    def _to_analyse(self) -> Request:
        return replace(self.request, corrections=self.kept_answers + self.request.corrections)

    def _options(self, settings: Options) -> Options:
        """A model of its own holds until the user changes that setting."""
        self.own_models = {kind: own for kind, own in self.own_models.items() if getattr(settings, kind) == own[1]}
        typing, anaphora = (self.own_models.get(kind, [getattr(settings, kind)])[0] for kind in ("typing", "anaphora"))
        return Options(typing, anaphora, settings.pubchem)

    def is_analysed(self, settings: Options) -> bool:
        """Or is being analysed, as it now stands."""
        return bool(self.job and (self.job.request, self.job.options) == (self._to_analyse(), self._options(settings)))

    def analysis(self, settings: Options) -> Job:
        if not (self.job and self.is_analysed(settings)):
            if self.job:
                self.job.is_wanted = False
            self.job = Job(self._to_analyse(), self._options(settings))
        return self.job

    def keep_answers(self, job: Job) -> None:
        """Once PubChem has been asked, no later analysis, undo or saved file asks again."""
        from engine.corrections.names import with_answers

        if job is self.job and job.request == self._to_analyse() and any(e.would_send for e in job.request.corrections):
            answered = with_answers(job.result.result())
            self.request = replace(self.request, corrections=answered[len(self.kept_answers) :])
            self.job = Job(self._to_analyse(), job.options, replace(job.result.result(), corrections=answered))
