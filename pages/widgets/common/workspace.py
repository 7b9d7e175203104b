"""All of one user's documents. Every page and download reads them from here."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass, field
from threading import Lock
from typing import TYPE_CHECKING, Any

from engine.document import Document, Request
from engine.examples import EXAMPLES
from pages.widgets.common.work import Key, Options, Work, key_of

if TYPE_CHECKING:
    from engine.collection import Collection

_MOST_UNCORRECTED = 12


@dataclass
class Shelf:
    """The collection, and what is still to join it."""

    collection: Collection
    waiting: deque[Request] = field(default_factory=deque)
    faults: list[str] = field(default_factory=list)
    reading: Lock = field(default_factory=Lock)
    is_examples: bool = False
    stopped: bool = False
    column_question: tuple[list[tuple[str, bytes]], list[str]] | None = None  # files, and their columns


@dataclass
class Workspace:
    works: dict[Key, Work] = field(default_factory=dict)  # the last one opened comes last
    shelf: Shelf | None = None
    cleared: list[Shelf] = field(default_factory=list)
    typed: Work | None = None  # what the text box last gave
    remembered: dict[str, Any] = field(default_factory=dict)  # the values of widgets, for after a reload

    @property
    def latest(self) -> Work:
        return next(reversed(self.works.values()), None) or self.open(EXAMPLES[0], Options())

    def _saved(self, key: Key) -> Document | None:
        index = self.shelf.collection.find(*key) if self.shelf else None
        return None if index is None or not self.shelf else self.shelf.collection[index]

    def open(self, request: Request, settings: Options) -> Work:
        """With any corrections that it has had."""
        if work := self.works.get(key_of(request)):
            return self.bring_forward(work)
        saved = self._saved(key_of(request))
        if saved and saved.corrections:
            return self.reopen(saved, settings)
        return self.bring_forward(Work(request, earlier=[()] * bool(request.corrections)))

    def reopen(self, document: Document, settings: Options) -> Work:
        """Other corrections that the same document has had here are one Undo away."""
        work = self.open(Request(document.text, document.id), settings) if self._differs(document) else None
        work = work or self.works.get(key_of(document)) or Work(Request(document.text, document.id))
        work.reopen(document, settings)
        return self.bring_forward(work)

    def _differs(self, document: Document) -> bool:
        saved = self._saved(key_of(document))
        return bool(saved and saved.corrections and saved.corrections != document.corrections)

    def open_typed(self, text: str, current: Work, settings: Options) -> Work:
        from engine.corrections.places import is_an_edit

        sources = (work for work in (self.typed, current) if work and is_an_edit(work.request.text, text))
        source = max(sources, key=lambda work: work.is_corrected, default=None)
        known = self.works.get((None, text))
        if source is None or source is known:
            self.typed = self.open(Request(text), settings)
            return self.typed
        edited = source.edited(text)
        if known and (lost := [e for e in known.request.corrections if e not in edited.request.corrections]):
            # Going back to an earlier wording brings back the corrections of the words that had gone.
            places = {edit.span for edit in edited.request.corrections}
            edited.correct((*(edit for edit in lost if edit.span not in places), *edited.request.corrections))
        is_whole = len(edited.request.corrections) >= len(source.request.corrections)
        if source is self.typed and source.is_corrected and is_whole:
            self.works.pop(key_of(source.request), None)
        self.typed = self.bring_forward(edited)
        return self.typed

    def bring_forward(self, work: Work) -> Work:
        """Corrected documents are all kept, and of the others the last few: one for each file."""
        self.works.pop(key_of(work.request), None)
        others = [other for other in self.works.values() if not other.is_corrected]
        same_file = [other for other in others if work.rows and other.rows is work.rows]
        rest = [other for other in others if other not in same_file and other.request not in EXAMPLES]
        for other in (*same_file, *rest[:-_MOST_UNCORRECTED]):
            del self.works[key_of(other.request)]
        self.works[key_of(work.request)] = work
        return work

    def corrected(self, source: Request | Document) -> Work | None:
        work = self.works.get(key_of(source))
        return work if work and work.is_corrected else None
