"""Gives the labels and phrases that stand for compounds the structures of those compounds."""

from bisect import bisect_right, insort
from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import asdict, replace

from engine.anaphora import definite_names
from engine.anaphora.outline import Outline
from engine.annotation.annotate import Annotation
from engine.annotation.labels import Label
from engine.annotation.markers import INTERMEDIATE
from engine.annotation.pointers import Pointer
from engine.annotation.salts import salt_parts
from engine.annotation.substances import is_vague
from engine.document import Chemical, Edge
from engine.linking.class_words import is_parent_name
from engine.spans import Span, SpanIndex

_UNNAMED = "The text does not say which compound this is."
_UNREAD = "It stands for a name that could not be read."
_FAMILY = "Here the name stands for a derivative that the text does not identify."


def resolve_references(annotation: Annotation, edges: Sequence[Edge]) -> list[Chemical]:
    """The names and the references, in text order."""
    return _Resolver(annotation, edges).resolve()


def standing_for(compound: Chemical | None, mention: Chemical) -> Chemical:
    start, end, text = mention.start, mention.end, mention.text
    if not compound or not compound.smiles:
        note = _UNREAD if compound and compound.kind == "unknown" else _UNNAMED
        return Chemical(name=text, kind="reference", note=note, start=start, end=end, text=text)
    origin = compound.origin or compound.span
    return replace(compound, kind="reference", source="coreference", origin=origin, start=start, end=end, text=text)


class _Definitions:
    """A label may be defined again; each use takes the last definition before it, or else the first."""

    def __init__(self) -> None:
        self._by_key: dict[str, list[tuple[int, Chemical | None]]] = defaultdict(list)

    def add(self, key: str, at: int, compound: Chemical | None) -> None:
        insort(self._by_key[key], (at, compound), key=lambda entry: entry[0])

    def at(self, key: str, place: Span, *, since: int | None = None) -> Chemical | None:
        """With `since`, only a definition between there and the place counts."""
        other = key.removeprefix(INTERMEDIATE) if key.startswith(INTERMEDIATE) else INTERMEDIATE + key
        if not (entries := self._by_key.get(key) or self._by_key.get(other)):
            return None
        defined_at, compound = entries[max(0, bisect_right(entries, place.start, key=lambda entry: entry[0]) - 1)]
        return compound if since is None or since <= defined_at <= place.start else None


class _Resolver:
    def __init__(self, annotation: Annotation, edges: Sequence[Edge]) -> None:
        self.annotation, self.wording = annotation, annotation.wording
        self.found = {chemical.span: chemical for chemical in annotation.chemicals}
        self.substances = SpanIndex(substance for entry in annotation.entries for substance in entry.substances)
        self.outline, self.labels = Outline(annotation), _Definitions()
        self.coreferents: dict[int, list[Span]] = defaultdict(list)  # from each character of an anaphor
        for edge in edges:
            if edge.type == "coreference":
                for at in range(*edge.anaphor[0]):
                    self.coreferents[at].append(edge.antecedent[0])

    def resolve(self) -> list[Chemical]:
        meanings = _Definitions()
        for short in self.annotation.abbreviations:
            if short.name:
                meanings.add(short.key, short.start, short.name)
            else:
                self._set(short.span, meanings.at(short.key, short.span))
        self._define_headings()
        for label in self.annotation.labels:
            if label.defines and label.name:
                self.labels.add(label.key, min(label.start, label.name.start), self.found[label.name.span])
                self._set(label.span, self.found[label.name.span])
        for pointer in self.annotation.pointers:
            compound = self._pointed_at(pointer)
            self._set(pointer.span, compound)
            if pointer.kind == "plain" and not compound:
                del self.found[pointer.span]
        for label in self.annotation.labels:
            if not label.defines:
                self._set(label.span, self.labels.at(label.key, label.span) or self._linked_label(label))
        self._resolve_drawn_labels()
        self._resolve_salts()
        self._resolve_definite_names()
        return list(self.found.values())

    def _resolve_drawn_labels(self) -> None:
        """A scheme speaks only for a label that the text gives no structure."""
        for label in self.annotation.labels:
            mention, link = self.found.get(label.span), self.annotation.schemes.get(label.key)
            if link and mention and mention.kind == "reference" and not mention.smiles:
                self.found[label.span] = replace(mention, **asdict(link) | {"kind": "reference"})

    def _resolve_salts(self) -> None:
        for place, name in self.found.items():
            parts = salt_parts(name.text) if name.kind == "unknown" and name.source != "user" else None
            if parts and (base := self.labels.at(parts.label, place)) and base.smiles and "." not in base.smiles:
                salt = replace(base, name=name.text, smiles=f"{base.smiles}.{parts.acid}", cxsmiles=None)
                self.found[place] = standing_for(replace(salt, description=None, description_source=None), name)

    def _set(self, place: Span, compound: Chemical | None) -> None:
        if (mention := self.found.get(place)) and mention.kind == "reference":
            self.found[place] = standing_for(compound, mention)

    def _is_result(self, place: Span) -> bool:
        substance = self.substances.at(place.start)
        return bool(substance and substance.cue in ("obtained", "prepared"))

    def _define_headings(self) -> None:
        for index, heading in enumerate(self.outline.headings):
            if heading.key:
                product = self.outline.product_of(index)
                self.labels.add(heading.key, heading.start, product)
                if heading.is_step:
                    self.labels.add("step", heading.start, product)
                    if parent := self.outline.parent_at(heading.span):
                        self.labels.add(f"{parent.key} {heading.key}", heading.start, product)

    def _pointed_at(self, pointer: Pointer) -> Chemical | None:
        place, text = pointer.span, self.wording.text
        if pointer.kind == "product_of":
            return self._apposed(place) or self._product_of(pointer)
        compound = self._apposed(place) or (self.labels.at(pointer.label.of(text), place) if pointer.label else None)
        compound = compound or self._linked_title(place)
        if not compound and (pointer.kind == "title" or self._is_result(place)):
            compound = self.outline.title_at(place, of_step=place.of(text).lower().startswith("sub"))
        if pointer.label and compound:
            self.labels.add(pointer.label.of(text), place.start, compound)
        return compound

    def _product_of(self, pointer: Pointer) -> Chemical | None:
        place, keys, parent = pointer.span, pointer.keys, self.outline.parent_at(pointer.span)
        since = parent.start if parent and parent.key else 0
        if not keys:
            step = self.labels.at("step", Span(self.outline.heading_start(place) - 1, place.end), since=since)
            return step or self.outline.last_product(place)
        return self.labels.at(" ".join(keys), place, since=since if keys[0].startswith("step ") else None)

    def _apposed(self, place: Span) -> Chemical | None:
        """The name in "the title compound, 4-nitrobenzamide, was..."."""
        substance = self.substances.at(place.start)
        name = substance.chemical if substance else None
        return name if name and not is_vague(name) and name.kind == "compound" and not name.role else None

    def _linked_title(self, place: Span) -> Chemical | None:
        """The heading's compound, where a coreference link leads there."""
        title = self.outline.title_at(place)
        linked = (self.outline.titles.within(*antecedent) for antecedent in self.coreferents.get(place.start, ()))
        return title if any(titles == [title] for titles in linked) else None

    def _linked_label(self, label: Label) -> Chemical | None:
        """In "to give compound 6", a link to the heading also defines the label."""
        compound = self._linked_title(label.span) if self._is_result(label.span) else None
        if compound:
            self.labels.add(label.key, label.start, compound)
        return compound

    def _resolve_definite_names(self) -> None:
        labels = self.annotation.labels
        labelled = {label.name.span: self.found.get(label.span) for label in labels if label.name and not label.defines}
        earlier: list[Chemical] = []
        for place, name in self.found.items():
            # Once something has been obtained, what went before it is used up.
            if earlier and (
                earlier[0].start < self.outline.entry_start(place)
                or self.wording.has("give", earlier[-1].end, name.start)
            ):
                earlier = []
            if name.source == "user" or name.kind == "reference":
                pass
            elif place in labelled and (name.kind == "class" or is_parent_name(name)):
                self.found[place] = _as_derivative(name, labelled[place])
            elif is_vague(name) and self.wording.after(
                name.end, "<brackets>? <got>|<made>? from|of|in <previous_step>"
            ):
                self.found[place] = _as_derivative(name, self.outline.last_product(place))
            elif definite_names.names_a_family(self.wording, name):
                self.found[place] = _as_derivative(name, None)
            elif definite_names.is_definite(self.wording, name):
                fits = [] if self._is_result(place) else definite_names.fitting(name, earlier)
                is_itself = [fit.smiles for fit in fits] == [name.smiles] or (
                    not fits and name.role in ("solvent", "base")
                )
                self.found[place] = name if is_itself else _as_derivative(name, fits[0] if len(fits) == 1 else None)
            if not self.outline.titles.at(name.start):
                earlier.append(self.found[place])


def _as_derivative(name: Chemical, compound: Chemical | None) -> Chemical:
    if compound and compound.smiles:
        return standing_for(compound, name)
    if not name.smiles:
        return name
    return Chemical(name=name.name, kind="class", note=_FAMILY, start=name.start, end=name.end, text=name.text)
