"""The annotation of a text whose names are known."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from engine.annotation.abbreviations import find_abbreviations
from engine.annotation.actions import ACTION_KINDS, drop_false_actions
from engine.annotation.apparatus import mark_uses
from engine.annotation.headings import Heading, find_headings
from engine.annotation.labels import Label, LabelFinder
from engine.annotation.layout import is_prose
from engine.annotation.markers import INTERMEDIATE, LABEL
from engine.annotation.mixtures import share_out
from engine.annotation.phases import Phases, find_sections
from engine.annotation.pointers import Pointer, find_pointers
from engine.annotation.quantities import assign_quantities
from engine.annotation.results import mark_cues
from engine.annotation.salts import with_labelled_salts
from engine.annotation.substances import Run, Substance, find_substances
from engine.annotation.templates import template_title
from engine.annotation.wording import NAME, Wording
from engine.document import Chemical, Edge, Link, Section
from engine.spans import Placed, Span, SpanIndex

# What a name may seem to hold, as "2-N-methyl" holds a normality.
_NOT_IN_NAMES = ACTION_KINDS | {"amount", "time", "narrative", "prose", "phrase_end", "joint", "be"}
_NOT_IN_NAMES |= {"give", "got", "made", "opener", "form", "qualifier"}


@dataclass(eq=False)
class Entry(Placed):
    """One procedure, with its heading, work-up and data."""

    wording: Wording
    substances: list[Substance]
    loose: list[Run]  # the quantities that belong to no substance
    headings: list[Heading]
    sections: list[Section]
    template_title: Span | None  # where its heading calls it a general procedure, or names a series
    is_prose: bool

    def phase_at(self, position: int) -> str | None:
        return next((s.kind for s in self.sections if s.span.start <= position < s.span.end), None)

    def within(self, span: Span) -> list[Substance]:
        return [substance for substance in self.substances if span.start <= substance.start < span.end]


@dataclass
class Annotation:
    wording: Wording
    entries: list[Entry]
    chemicals: list[Chemical]  # the names, and each reference that is marked, not yet resolved
    abbreviations: list[Label]
    labels: list[Label]
    pointers: list[Pointer]
    schemes: Mapping[str, Link]  # what the file's drawings put over each label

    def take_structures(self, resolved: Mapping[Span, Chemical]) -> None:
        """Gives substances their final chemicals. One that has none gives up its quantities."""
        known = {chemical.span for chemical in self.chemicals}
        for entry in self.entries:
            for substance in entry.substances:
                # A derivative is the annotation's own joining of two names.
                names = (resolved.get(name.span) if name.span in known else name for name in substance.names)
                substance.names = list(filter(None, names))
                entry.loose += [] if substance.names else substance.runs
            entry.substances = [substance for substance in entry.substances if substance.names]
            for substance in entry.substances:
                substance.medium = substance.medium if substance.medium and substance.medium.names else None
            entry.loose.sort(key=lambda run: run.span)


def annotate(
    wording: Wording,
    entries: Sequence[Span],
    names: Sequence[Chemical],
    edges: Sequence[Edge] = (),
    removed: Collection[Span] = (),
    schemes: Mapping[str, Link] | None = None,
    roles: Mapping[Span, tuple[str, float]] | None = None,
    phases: Phases = (),
) -> Annotation:
    """Completes the wording that `read_layout` gave. No reference is marked at a place that the user `removed`.

    `edges`, `roles` and `phases` are the reader's.
    """
    names = with_labelled_salts(wording.text, names)
    _hide(wording, [name.span for name in names])
    wording.collapse((name.span, NAME) for name in names)
    marks = _Marks(wording.text, names, removed)
    abbreviations = list(find_abbreviations(wording, names))
    finder = LabelFinder(wording, names)
    labels, pointers = finder.beside_names(), list(find_pointers(wording))
    codes = {name.text: name for name in names if name.source == "drawing" and LABEL.fullmatch(name.text)}
    defined = {label.key for label in labels if label.defines} | {marker.key for marker in wording["marker"]}
    defined |= {pointer.label.of(wording.text) for pointer in pointers if pointer.label}
    defined |= (schemes or {}).keys() | codes.keys()
    defined |= {key.removeprefix(INTERMEDIATE) for key in defined if key}
    marks.add_abbreviations(abbreviations)
    for label in labels:
        if label.defines:
            marks.add(label.span, label.name, over_table=True)
    pointers = [pointer for pointer in pointers if marks.add(pointer.span)]
    uses = [label for label in labels if not label.defines], finder.uses(defined)
    labels = [label for label in labels if label.defines] + [
        use for group in uses for use in group if marks.add(use.span) or use.name
    ]
    chemicals = marks.in_order()
    _hide(wording, [chemical.span for chemical in chemicals if chemical.kind == "reference"])
    substances = SpanIndex(find_substances(wording, chemicals))
    drop_false_actions(wording)
    labels += [Label(name.span, code, name, defines=True) for code, name in codes.items()]
    for label in labels:
        owner = substances.at(label.start) or (substances.at(label.name.start) if label.name else None)
        if owner and label.key not in owner.labels:
            owner.labels.append(label.key)
    for edge in edges:
        for part in edge.antecedent:
            for substance in substances.overlapping(part):
                substance.feeds.add(edge.type)
    for substance in substances if roles else ():
        substance.read_as = (roles or {}).get(substance.chemical.span, substance.read_as)
    found = [_entry(wording, span, substances.within(*span), phases) for span in entries]
    return Annotation(wording, found, chemicals, abbreviations, labels, pointers, schemes or {})


def mark_linked_inputs(annotation: Annotation, verdicts: Mapping[Span, bool]) -> None:
    """The user's word on which phrases went into the reaction. What was put in is not also its product."""
    substances = SpanIndex(found for entry in annotation.entries for found in entry.substances if verdicts)
    for place, is_input in verdicts.items():
        for substance in substances.overlapping(place):
            if not substance.is_aside or place.start >= substance.start:
                substance.is_linked_in = is_input
                substance.cue = None if is_input else substance.cue


def _hide(wording: Wording, places: list[Span]) -> None:
    wording.unmark(_NOT_IN_NAMES, places)
    wording.unmark(
        ["temperature"], [Span(end - 1, end) for _, end in places if not wording.after(end, "-|/? _? _? -? <cooler>")]
    )


def _entry(wording: Wording, span: Span, substances: list[Substance], phases: Phases) -> Entry:
    loose = assign_quantities(wording, span, substances)
    loose = share_out(wording, substances, loose)
    mark_uses(wording, substances)
    headings = find_headings(wording, span, substances)
    mark_cues(wording, substances)
    headings = [heading for heading in headings if heading.key or not heading.title or heading.title.cue == "heading"]
    sections = find_sections(wording, span, substances, headings, phases)
    template = template_title(wording, span, headings)
    is_titled = any(heading.title and (heading.key or heading.title.labels) for heading in headings)
    is_running = not (template or is_titled) and is_prose(wording, span)
    return Entry(span, wording, substances, loose, headings, sections, template, is_running)


class _Marks:
    """The names and references of a text, which do not overlap."""

    def __init__(self, text: str, names: Sequence[Chemical], removed: Collection[Span]) -> None:
        self.text, self.removed = text, removed
        self.found = {name.start: name for name in names}
        self.taken = bytearray(len(text))
        for name in names:
            self.taken[name.start : name.end] = b"\1" * (name.end - name.start)

    def add(self, place: Span, like: Chemical | None = None, *, over_table: bool = False) -> bool:
        """A reference replaces a name that could not be read, but never a structure that the user gave."""
        there = self.found.get(place.start)
        replaces = there and there.span == place and there.source != "user" and (over_table or there.kind == "unknown")
        if place in self.removed or (not replaces and any(self.taken[place.start : place.end])):
            return False
        written = place.of(self.text)
        smiles, role = (like.smiles, like.role) if like else (None, None)
        self.found[place.start] = Chemical(
            name=written, kind="reference", smiles=smiles, role=role, start=place.start, end=place.end, text=written
        )
        self.taken[place.start : place.end] = b"\1" * (place.end - place.start)
        return True

    def add_abbreviations(self, abbreviations: list[Label]) -> None:
        """Keeps only those that take effect."""
        # A long form that cannot be read is no ground to drop the structure of a short form that it merely spells.
        sound = {
            label.key: label.name
            for label in abbreviations
            if label.name and not self._is_weaker(label.name, label.start)
        }
        abbreviations[:] = [
            label
            for label in abbreviations
            if label.key in sound and (label.name or self.add(label.span, sound[label.key], over_table=True))
        ]

    def _is_weaker(self, name: Chemical, start: int) -> bool:
        return name.kind == "unknown" and start in self.found and bool(self.found[start].smiles)

    def in_order(self) -> list[Chemical]:
        return [self.found[start] for start in sorted(self.found)]
