"""Chooses chemical names among the reader's candidates, with the linker as a second opinion."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import asdict

from engine.annotation.data_blocks import is_analytical
from engine.annotation.wording import Wording
from engine.document import Chemical, Link
from engine.linking.linker import known_name, link_names
from engine.reader import boundaries
from engine.reader.known_names import known_names, users_names
from engine.reader.tags import Scored, best_disjoint
from engine.reader.words import BRACKET, is_balanced
from engine.spans import Span, SpanIndex

_KNOWN_BONUS = 2.0  # in log odds
_LEAST_IF_UNREAD = 2.0
_LONGEST_PLAIN_WORD = 14
_EVERYDAY_WORDS = frozenset({"glass", "salt"})
_SHORT_WORD = re.compile(r"[A-Za-z][a-z]{1,6}")
_ASIDE = re.compile(r" [(\[][^()\[\]]*$")
_MIXTURE_PART = re.compile(r"[^/:]+")
_HYPHENATED_PART = re.compile(r"(?:\b[\da-z](?:,\d)?-)?[^-]+")
# Text from a web page or PDF runs a name into its section number, or into the words after it.
_GLUED = re.compile(
    r"(?:\d+(?:\.\d+)+(?:\.|(?=[A-Z(])))?(?P<name>.{12,}?)(?:(?: ?\(\w{1,4}\))?[-.]?(?<=[a-z.)-])[A-Z][a-z]{2,9})?"
)
_PIECE = "This looks like a piece of a longer name, so no structure is shown."


def chemicals_at(text: str, places: Sequence[Span]) -> list[Chemical]:
    links = link_names([place.of(text) for place in places])
    return [placed(link, text, place) for link, place in zip(links, places, strict=True)]


def placed(link: Link, text: str, place: Span) -> Chemical:
    return Chemical(**asdict(link), start=place.start, end=place.end, text=place.of(text))


def detect_all(procedures: Sequence[tuple[Wording, Span, Sequence[Scored]]]) -> list[list[Chemical]]:
    """For each procedure and its candidates, linked chemicals that do not overlap, in text order."""
    choices = [_first_choice(*procedure) for procedure in procedures]
    # One exchange with OPSIN, whose answers are kept, costs less than one for each procedure.
    link_names([part.of(one[0].text) for one, own in zip(procedures, choices, strict=True) for part in own.parts])
    return [_detect(*procedure, choice) for procedure, choice in zip(procedures, choices, strict=True)]


class _Choice(NamedTuple):
    options: list[Scored]
    spans: list[Span]
    parts: list[Span]  # the spans, with mixtures cut apart


def _first_choice(wording: Wording, procedure: Span, candidates: Sequence[Scored]) -> _Choice:
    text = wording.text
    options = [
        Scored(span, score + (_KNOWN_BONUS if score < 2 * _KNOWN_BONUS and known_name(span.of(text)) else 0))
        for span, score in candidates
        if _is_well_formed(span.of(text)) and not is_analytical(wording, span)
    ]
    options += users_names(text, procedure)
    spans = [part for span in best_disjoint(options) for part in boundaries.without_strays(wording, span)]
    return _Choice(options, spans, [part for span in spans for part in _components(text, span)])


def _detect(wording: Wording, procedure: Span, candidates: Sequence[Scored], first: _Choice) -> list[Chemical]:
    text, (options, spans, parts) = wording.text, first
    chosen = [_unglued(text, name) for name in chemicals_at(text, parts)]
    doubtful = {span for span, score in options if score < _LEAST_IF_UNREAD} | (
        set(spans) - {span for span, _ in options}
    )
    chosen = [name for name in chosen if _is_credible(wording, name, name.span in doubtful)]
    known = known_names(wording, procedure, [name.span for name in chosen])
    # "Anhydrous sodium sulfate" is in the table, but adds nothing to the name that was read within it.
    read = SpanIndex(chosen)
    found = chemicals_at(text, list(known))
    chosen = _longest(
        chosen + [name for name in found if not any(_says_as_much(part, name) for part in read.overlapping(name.span))]
    )
    longer = {span for name in chosen for span in _longer_readings(text, name, options)}
    longer |= {span for span, score in candidates if score > 0 and _has_lost_a_bracket(wording, span)}
    chosen = _longest([name for name in chemicals_at(text, sorted(longer)) if name.smiles] + chosen)
    wholes = {boundaries.whole_of(text, name) for name in chosen if not wording["data"].at(name.start)}
    chosen = _longest(chosen + chemicals_at(text, sorted(wholes - {name.span for name in chosen})))
    return [
        placed(Link(name=name.name, note=_PIECE), text, name.span) if boundaries.is_piece(text, name) else name
        for name in chosen
    ]


def _says_as_much(part: Chemical, whole: Chemical) -> bool:
    return part.smiles is not None and part.smiles == whole.smiles


def _longest(names: list[Chemical]) -> list[Chemical]:
    """Of names that overlap, the first and longest."""
    kept: list[Chemical] = []
    for name in sorted(names, key=lambda name: (name.start, -name.end)):
        if not kept or kept[-1].end <= name.start:
            kept.append(name)
    return kept


def _is_credible(wording: Wording, name: Chemical, is_doubtful: bool) -> bool:
    """A short word that nothing can read is more likely English, as in "2 g of brown oil"."""
    if name.text.lower() in _EVERYDAY_WORDS or wording["short_procedure"].at(name.start) == name.span:
        return False
    if name.kind != "unknown" or len(name.text) > _LONGEST_PLAIN_WORD:
        return True
    is_verb = name.text.isalpha() and any(wording.has(kind, *name.span) for kind in ("made", "give", "action"))
    return not (is_verb or is_doubtful or _SHORT_WORD.fullmatch(name.text))


def _is_well_formed(name: str) -> bool:
    return (
        is_balanced(name)
        and " and " not in name
        and name[0] not in "-/:;,."
        and name[-1] not in "-/:;,."
        and any(map(str.isalpha, name))
    )


def _has_lost_a_bracket(wording: Wording, span: Span) -> bool:
    """The slip is the writer's, deep inside a name, so the linker may mend it."""
    name = span.of(wording.text)
    return (
        len(name) > 25
        and boundaries.without_strays(wording, span) == [span]
        and len(BRACKET.findall(name)) % 2 == 1
        and name[-1].isalpha()
        and not _ASIDE.search(name)
    )


def _unglued(text: str, name: Chemical) -> Chemical:
    match = _GLUED.fullmatch(text, name.start, name.end) if name.kind == "unknown" else None
    if not match or Span(*match.span("name")) == name.span:
        return name
    (inner,) = chemicals_at(text, [Span(*match.span("name"))])
    return inner if inner.smiles else name


def _components(text: str, span: Span) -> list[Span]:
    """Cuts "DCM/MeOH" and "chloroform-methanol" apart, but not "Pd/C"."""
    for part in (_MIXTURE_PART, _HYPHENATED_PART):
        parts = [Span(*match.span()) for match in part.finditer(text, *span)]
        if 1 < len(parts) < 5 and not known_name(span.of(text)):
            links = [known_name(part.of(text)) for part in parts]
            is_solvent = [bool(link and link.role == "solvent") for link in links]
            if all(is_solvent) or (part is _MIXTURE_PART and all(links)):
                return [_trimmed(text, part) for part in parts]
    return [span]


def _trimmed(text: str, span: Span) -> Span:
    return Span(span.start + text.startswith(" ", span.start), span.end - text.startswith(" ", span.end - 1))


def _longer_readings(text: str, name: Chemical, options: Sequence[Scored]) -> Iterator[Span]:
    yield from boundaries.longer_readings(text, name)
    if not name.smiles and name.source != "reagents":
        yield from (span for span, score in options if score > -2 and span != name.span and span.holds(name.span))
