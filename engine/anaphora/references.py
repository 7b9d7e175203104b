"""Adds the labels and phrases that stand for compounds, and gives them the structures of those compounds."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from engine.anaphora import definite_names, wording
from engine.anaphora.definitions import Definitions, abbreviations, is_parent_name, label_beside
from engine.anaphora.outline import Outline
from engine.annotation import layout
from engine.document import Chemical, Edge
from engine.spans import Span

_NUMBERED = rf"(?:{wording.HEADING_WORD}){wording.NUMBER_SIGN}\(?(?:{wording.ANY_LABEL}|[a-z]\b)\)?"
_NUMBERED_PART = re.compile(rf"({wording.HEADING_WORD}){wording.NUMBER_SIGN}(\(?[\w.'-]+\)?)")
_PRODUCT_OF = re.compile(
    r"\b(?i:(?:(?:sub-?)?titled? )?(?:product|compound|material|intermediate))s? "
    r"(?:(?:obtained|prepared|described|synthesi[sz]ed) )?(?:of|from|in) "
    rf"(?P<source>{_NUMBERED}(?:,? (?:of |in )?{_NUMBERED})?|the (?:previous|preceding) step)"
)
_PRODUCT_PHRASE = re.compile(
    r"\b(?i:(?:(?P<title>(?:sub-?)?titled?|entitled|captioned|heading)|desired|target|expected|objective)[ -]"
    r"(?:compound|product)|(?<=the )(?P<plain>product))\b"
)
_WORDED_LABEL = re.compile(
    rf"\b{wording.COMPOUND_WORD}{wording.NUMBER_SIGN}(?:\((?P<bracketed>{wording.ANY_LABEL})\)|(?P<label>{wording.ANY_LABEL}))"
    r"(?! ?(?:m?g|m[lL]|mmol|h)\b)"
)
_EXAMPLE = re.compile(rf"\b{_NUMBERED}")
_BARE_LABEL = re.compile(rf"(?<![\w.,'/=+-]){wording.LABEL}")
_LEADS_TO_LABEL = re.compile(
    r"(?:\A|\n|[.,] |\b(?:of|[Tt]o|and|with|from|added|crude|pure"
    r"|give|gave|afford(?:ed|ing)?|yield(?:ed|ing)?|provided?|obtain) )\(?$"
)
_RESULT_VERB = re.compile(r"\b(?:give|gave|afford(?:ed)?|yield(?:ed)?|provided?) $")
_LEADS_TO_NUMBER = re.compile(
    r"(?i:\b(?:for|over|after|pH|table|figure|fig\.|scheme|entry|example|step|eq|ref\.?|column) \(?|[x×] ?)$"
)
_VERB_FOLLOWS = re.compile(r"\)? (?:was|were|is|as an?|with)\b")
_OBTAINED = re.compile(r" (?:was|is) (?:then )?(?:obtained|prepared|isolated|synthesi[sz]ed)\b")
_APPOSITION = re.compile(r"(?:, | \(|: | )")
_LABEL_AFTER_PHRASE = re.compile(rf" \(?({wording.LABEL})(?=[),.]| \(| as\b)")
_UNNAMED = "The text does not say which compound this is."
_FAMILY = "Here the name stands for a derivative that the text does not identify."


def resolve_references(
    text: str, names: Sequence[Chemical], edges: Sequence[Edge], procedures: Sequence[Span]
) -> list[Chemical]:
    """The names and the references, in text order. A structure that the user gave is never replaced."""
    return _Resolver(text, names, edges, procedures).resolve()


def _standing_for(compound: Chemical | None, text: str, place: Span) -> Chemical:
    written = place.of(text)
    if not compound or not compound.smiles:
        note = "It stands for a name that could not be read." if compound and compound.kind == "unknown" else _UNNAMED
        return Chemical(name=written, kind="reference", note=note, start=place.start, end=place.end, text=written)
    origin = compound.origin or compound.span
    return replace(
        compound, kind="reference", source="coreference", origin=origin, start=place.start, end=place.end, text=written
    )


class _Resolver:
    def __init__(self, text: str, names: Sequence[Chemical], edges: Sequence[Edge], procedures: Sequence[Span]) -> None:
        self.text = text
        self.found = {name.start: name for name in names}
        self.taken = bytearray(len(text))
        for name in names:
            self.taken[name.start : name.end] = b"\1" * (name.end - name.start)
        self.procedures = procedures
        self.labels = Definitions()
        self.coreferents: dict[int, list[Span]] = defaultdict(list)  # from each character of an anaphor
        for edge in edges:
            if edge.type == "coreference":
                for at in range(*edge.anaphor[0]):
                    self.coreferents[at].append(edge.antecedent[0])

    def resolve(self) -> list[Chemical]:
        self._expand_abbreviations()
        self.outline = Outline(self.text, self._in_order(), self.procedures)
        self.title_starts = sorted(title.start for title in self.outline.titles)
        self._define_headings()
        self._label_names()
        for place, compound in self._phrases():
            self._add(place, compound)
        for place, key in self._label_uses():
            self._add(place, self.labels.at(key, place) or self._linked_label(place, key))
        self._resolve_definite_names()
        return self._in_order()

    def _in_order(self) -> list[Chemical]:
        return [self.found[start] for start in sorted(self.found)]

    def _is_free(self, place: Span) -> bool:
        return not any(self.taken[place.start : place.end])

    def _add(self, place: Span, compound: Chemical | None, *, over_table: bool = False) -> None:
        there = self.found.get(place.start)
        replaces = there and there.span == place and there.source != "user" and (over_table or there.kind == "unknown")
        if replaces or self._is_free(place):
            self.found[place.start] = _standing_for(compound, self.text, place)
            self.taken[place.start : place.end] = b"\1" * (place.end - place.start)

    def _expand_abbreviations(self) -> None:
        meanings = Definitions()
        for place, name in abbreviations(self.text, self._in_order()):
            known = self.found.get(place.start)
            # A long form that cannot be read is no ground to drop the structure of a short form that it merely spells.
            if name.smiles or not (known and known.smiles) or name.kind != "unknown":
                meanings.add(place.of(self.text), place.start, name)
        for word in re.finditer(r"(?<![\w-])[A-Za-z][\w-]*", self.text) if meanings else ():
            if word[0] in meanings:
                place = Span(*word.span())
                self._add(place, meanings.at(word[0], place), over_table=True)

    def _define_headings(self) -> None:
        for index, heading in enumerate(self.outline.headings):
            if heading.key:
                product = self.outline.product_of(index)
                self.labels.add(heading.key, heading.place.start, product)
                if heading.is_step:
                    self.labels.add("step", heading.place.start, product)
                    if parent := self.outline.parent_at(heading.place):
                        self.labels.add(f"{parent.key} {heading.key}", heading.place.start, product)

    def _label_names(self) -> None:
        self.class_labels: list[tuple[Chemical, Span, str]] = []
        for name in self._in_order():
            if not (label := label_beside(self.text, name)):
                continue
            place, key, defines = label
            if defines:
                self.labels.add(key, min(place.start, name.start), name)
                self._add(place, name)
            else:
                self.class_labels.append((name, place, key))

    def _phrases(self) -> Iterator[tuple[Span, Chemical | None]]:
        for match in _PRODUCT_OF.finditer(self.text):
            end = match.end() - (match[0].count(")") > match[0].count("("))
            place = Span(match.start(), end)
            yield place, self._apposed(place) or self._product_of(self.text[match.start("source") : end], place)
        for match in _PRODUCT_PHRASE.finditer(self.text):
            place = Span(*match.span())
            label = _LABEL_AFTER_PHRASE.match(self.text, place.end)
            compound = self._apposed(place) or (self.labels.at(wording.label_key(label[1]), place) if label else None)
            compound = compound or self._linked_title(place)
            is_obtained = wording.is_result(self.text, place) or _OBTAINED.match(self.text, place.end)
            if not compound and (match["title"] or is_obtained):
                compound = self.outline.title_at(place, of_step=match[0].lower().startswith("sub"))
            if label and compound and not wording.MEASURE.fullmatch(label[1]):
                self.labels.add(wording.label_key(label[1]), place.start, compound)
            if compound or not match["plain"]:
                yield place, compound

    def _product_of(self, source: str, place: Span) -> Chemical | None:
        keys = sorted(wording.heading_key(*part) for part in _NUMBERED_PART.findall(source))
        parent = self.outline.parent_at(place)
        since = parent.place.start if parent and parent.key else 0
        if not keys:
            return self.labels.at("step", Span(self.outline.heading_start(place) - 1, place.end), since=since)
        return self.labels.at(" ".join(keys), place, since=since if keys[0].startswith("step ") else None)

    def _apposed(self, place: Span) -> Chemical | None:
        """The name in "the title compound, 4-nitrobenzamide, was..."."""
        gap = _APPOSITION.match(self.text, place.end)
        name = self.found.get(gap.end()) if gap else None
        if not gap or not name or name.kind != "compound" or name.role:
            return None
        is_list = gap[0] == ", " and not wording.is_result(self.text, place) and not self.text.startswith(",", name.end)
        return None if is_list else name

    def _linked_title(self, place: Span) -> Chemical | None:
        """The heading's compound, where a coreference link leads there."""
        for antecedent in self.coreferents.get(place.start, ()):
            first, last = (bisect_left(self.title_starts, bound) for bound in antecedent)
            if last - first == 1 and self.found[self.title_starts[first]] == self.outline.title_at(place):
                return self.found[self.title_starts[first]]
        return None

    def _linked_label(self, place: Span, key: str) -> Chemical | None:
        """In "to give compound 6", a link to the heading also defines the label."""
        compound = self._linked_title(place) if wording.is_result(self.text, place) else None
        if compound:
            self.labels.add(key, place.start, compound)
        return compound

    def _label_uses(self) -> Iterator[tuple[Span, str]]:
        for match in _WORDED_LABEL.finditer(self.text):
            key, place = wording.label_key(match["bracketed"] or match["label"]), Span(*match.span())
            if not self._is_free(place) and match["label"]:
                place = Span(*match.span("label"))
            if key in self.labels or not wording.MEASURE.fullmatch(key) or key[-1] in "dgh":
                yield place, key
        for match in _EXAMPLE.finditer(self.text):
            place = Span(*match.span())
            if wording.precedes(_LEADS_TO_LABEL if self._has_amount(place) else _RESULT_VERB, self.text, place, 14):
                yield place, wording.heading_key(*_NUMBERED_PART.findall(match[0])[0])
        for _, place, key in self.class_labels:
            yield place, key
        for match in _BARE_LABEL.finditer(self.text):
            place = Span(*match.span())
            if (match[0] in self.labels or not match[0].isdigit() or self._has_amount(place)) and self._is_label(place):
                yield place, match[0]

    def _has_amount(self, place: Span) -> bool:
        end = place.end + self.text.startswith(")", place.end)
        return self.text.startswith((" (", "("), end) and bool(wording.AMOUNT_FOLLOWS.match(self.text, end))

    def _is_label(self, place: Span) -> bool:
        """A number is a label only where a compound would stand; a defined "3a" is one almost anywhere."""
        label = place.of(self.text)
        if wording.precedes(_LEADS_TO_NUMBER, self.text, place, 12):
            return False
        could_be_number = label.isdigit() or label == "I" or wording.MEASURE.fullmatch(label)
        if label in self.labels and not could_be_number:
            return True
        if not wording.precedes(_LEADS_TO_LABEL, self.text, place, 14):
            return False
        if label in self.labels and _VERB_FOLLOWS.match(self.text, place.end) and label.isdigit():
            return True
        if could_be_number:
            of_follows = re.compile(r" ?\([^()]{0,60}\) (?:of\b|[a-z\d(]\S*-)").match(self.text, place.end)
            return self._has_amount(place) and not of_follows and (label[-1] in "0123456789dh" or label in self.labels)
        return self._has_amount(place) or bool(wording.precedes(wording.AMOUNT_PRECEDES, self.text, place))

    def _resolve_definite_names(self) -> None:
        labelled = {name.start: self.found.get(place.start) for name, place, _ in self.class_labels}
        earlier: list[Chemical] = []
        read_to = 0
        for name in self._in_order():
            # Once something has been obtained, what went before it is used up.
            if earlier and (
                earlier[0].start < self.outline.procedure_start(name.span)
                or layout.RESULT.search(self.text, read_to, name.start)
            ):
                earlier = []
            read_to = name.end
            if name.source == "user" or name.kind == "reference":
                meant = name
            elif name.start in labelled and (name.kind == "class" or is_parent_name(name)):
                meant = self._as_derivative(name, labelled[name.start])
            elif definite_names.names_a_family(self.text, name):
                meant = self._as_derivative(name, None)
            elif definite_names.is_definite(self.text, name):
                fits = [] if wording.is_result(self.text, name.span) else definite_names.fitting(name, earlier)
                is_itself = [fit.smiles for fit in fits] == [name.smiles] or (
                    not fits and name.role in ("solvent", "base")
                )
                meant = name if is_itself else self._as_derivative(name, fits[0] if len(fits) == 1 else None)
            else:
                meant = name
            self.found[name.start] = meant
            if name.span not in self.outline.titles:
                earlier.append(meant)

    def _as_derivative(self, name: Chemical, compound: Chemical | None) -> Chemical:
        if compound and compound.smiles:
            return _standing_for(compound, self.text, name.span)
        if not name.smiles:
            return name
        return Chemical(name=name.name, kind="class", note=_FAMILY, start=name.start, end=name.end, text=name.text)
