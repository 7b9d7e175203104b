"""A procedure with its names masked, so that wording can be matched without tripping over nomenclature."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from operator import itemgetter

from msgspec.structs import replace

from engine.annotation import layout
from engine.document import Chemical, Document, RelationType, Section
from engine.linking.linker import link_names
from engine.spans import Span

NAME = "¤"  # stands for each character of a chemical's name
ALIAS = "§"  # the same for a second name of the chemical beside it: "phenol (3a)"

_START = itemgetter(0)
_ADJACENT = re.compile(r" ?[(\[]? ?(?:(?:compound|intermediate|no\.|formula) )?", re.IGNORECASE)
_DERIVATIVE_OF = re.compile(
    r"(?:[\w-]{1,20} )?(?:salt|ester|acetal|ketal|oxime|(?:mono|di|tri)?hydro(?:chlor|brom|iod)ide|maleate|fumarate"
    r"|oxalate) of (?:the )?"
)
_APPOSED = re.compile(r"[,:] (?:namely,? |i\.e\.,? )?")


@dataclass(frozen=True)
class Passage:
    """All offsets are the document's. `masked` is the whole document's text, of the same length."""

    text: str
    masked: str
    span: Span
    chemicals: tuple[Chemical, ...]
    sentences: tuple[Span, ...]
    sections: tuple[Section, ...]
    feeds: Mapping[Span, set[RelationType]]  # for each chemical, the relations in which its mention is the antecedent

    def before(self, position: int, reach: int = 120) -> str:
        """The wording that leads up to a position, within its sentence."""
        return self.masked[max(self.sentence_at(position).start, position - reach) : position]

    def after(self, position: int, reach: int = 160) -> str:
        return self.masked[position : min(self.span.end, position + reach)]

    def sentence_at(self, position: int) -> Span:
        return self.sentences[max(0, bisect_right(self.sentences, position, key=_START) - 1)]

    def section_at(self, position: int) -> str | None:
        return next((s.kind for s in self.sections if s.span.start <= position < s.span.end), None)

    def within(self, span: Span) -> list[Chemical]:
        return [chemical for chemical in self.chemicals if span.start <= chemical.start < span.end]


def is_vague(chemical: Chemical) -> bool:
    """Whether it is a label, phrase or class word rather than a name."""
    return chemical.kind in ("reference", "class") or chemical.source == "coreference"


def _is_alias(text: str, first: Chemical, end: int, second: Chemical) -> bool:
    same = first.smiles is not None and first.smiles == second.smiles
    if _ADJACENT.fullmatch(text, end, second.start):
        return same or is_vague(first) or (is_vague(second) and second.kind != "class")
    is_phrase = is_vague(first) and first.text[-1].isalpha() and " " in first.text
    if first.kind == "class":  # "the imido ester, NAME," but not "aryl halides, benzene and ..."
        is_phrase = text.startswith((",", " ("), second.end) and "the " in text[max(0, first.start - 14) : first.start]
    return bool(_APPOSED.fullmatch(text, end, second.start)) and (same or (is_phrase and not is_vague(second)))


def _derivative(text: str, first: Chemical, second: Chemical) -> Chemical | None:
    """ "The methyl ester of X" is one compound, which is neither of the two that it names."""
    if not second.smiles or not _DERIVATIVE_OF.fullmatch(text, first.start, second.start):
        return None
    place = Span(first.start, second.end)
    derivative = text[first.start : second.start].removesuffix("the ").removesuffix(" of ")
    (link,) = link_names([f"{second.name} {derivative}"])
    return Chemical(
        name=place.of(text), text=place.of(text), start=place.start, end=place.end, kind=link.kind, smiles=link.smiles
    )


def _mask(document: Document) -> tuple[str, list[Chemical]]:
    """The masked text, and one chemical for each run of names that stand for the same thing."""
    characters = list(document.text)
    kept: list[Chemical] = []
    previous = None
    for chemical in sorted(document.chemicals, key=lambda c: (c.start, -c.end)):
        if previous and chemical.start < previous.end:
            continue
        closes_bracket = chemical.text.endswith(")") and "(" not in chemical.text  # as in "(from step c)"
        characters[chemical.start : chemical.end] = NAME * (chemical.end - chemical.start)
        if closes_bracket:
            characters[chemical.end - 1] = ")"
        if previous and (derived := _derivative(document.text, kept[-1], chemical)):
            characters[derived.start : derived.end] = NAME * (derived.end - derived.start)
            kept[-1] = derived
        elif previous and _is_alias(document.text, kept[-1], previous.end, chemical):
            first = kept.pop()
            is_better = is_vague(first) and not is_vague(chemical)
            head, alias = (chemical, first) if is_better else (first, chemical)
            characters[alias.start : alias.end] = ALIAS * (alias.end - alias.start)
            if head.smiles is None and alias.smiles and is_vague(head):
                head = replace(head, smiles=alias.smiles, name=alias.name, source=alias.source)
            kept.append(head)
        else:
            kept.append(chemical)
        previous = chemical
    return "".join(characters), kept


def _starting_in(starts: Sequence[int], span: Span) -> slice:
    return slice(bisect_left(starts, span.start), bisect_left(starts, span.end))


def passages(document: Document) -> Iterator[Passage]:
    masked, chemicals = _mask(document)
    chemical_starts = [chemical.start for chemical in chemicals]
    section_starts = [section.span.start for section in document.sections]
    feeds: dict[Span, set[RelationType]] = {chemical.span: set() for chemical in chemicals}
    for relation in document.relations:
        for part in document.mentions[relation.antecedent].spans:
            for chemical in chemicals[_starting_in(chemical_starts, part)]:
                feeds[chemical.span].add(relation.type)
    for span in document.procedures:
        yield Passage(
            document.text,
            masked,
            span,
            tuple(chemicals[_starting_in(chemical_starts, span)]),
            tuple(layout.sentences(document.text, span)) or (span,),
            document.sections[_starting_in(section_starts, span)],
            feeds,
        )
