"""The places in a text that a user's correction is meant for, and where they are once the text has been edited."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from engine.document import Chemical, Document
from engine.spans import Span, SpanIndex

_CASED = 3  # in a word this short, case tells CO from Co
_CONTEXT = 60
_LEAST_KEPT = 0.6  # of a text's pairs of words, for another text to be an edit of it
_MOST_RIVALS = 200


def _spelling(words: str) -> str:
    words = " ".join(words.split())
    return words if len(words) <= _CASED else words.casefold()


def _label(reference: Chemical) -> str | None:
    last = reference.text.split()[-1]
    return last if last.isupper() or any(map(str.isdigit, last)) else None


def mentions_of(document: Document, chemical: Chemical) -> list[Chemical]:
    """Every mention of the same compound by the same name or label. A class word stands only for itself."""
    by_span = {other.span: other for other in document.chemicals}
    name = by_span.get(chemical.origin or chemical.span, chemical)
    if name.kind == "class" or (name.kind == "reference" and not _label(name)):
        return [other for other in document.chemicals if name.span in (other.span, other.origin)]
    label = _label(name) if name.kind == "reference" else None
    spellings = {_spelling(name.text)}
    if label:  # of a name that could not be read
        named = (compound.names for compound in document.compounds if label in compound.labels)
        spellings |= {_spelling(words) for names in named for words in names}
    same = {
        other.span
        for other in document.chemicals
        if (label and other.kind == "reference" and not other.origin and _label(other) == label)
        or (_spelling(other.text) in spellings and other.kind != "class" and not other.origin)
    }
    return [other for other in document.chemicals if other.span in same or other.origin in same]


def places_to_correct(mentions: Sequence[Chemical]) -> list[Span]:
    """References are left to follow their names, so that they stay labels."""
    return [mention.span for mention in mentions if not mention.origin]


def occurrences(words: str, text: str, flags: int = 0) -> list[Span]:
    pattern = r"(?<!\w)" + r"\s+".join(map(re.escape, words.split())) + r"(?!\w)"
    return [Span(*match.span()) for match in re.finditer(pattern, text, flags)]


def places_to_add(document: Document, words: str) -> tuple[list[Span], int]:
    """Where the words stand outside any chemical; and how often they stand within one."""
    found = occurrences(words, document.text, re.IGNORECASE if len(words) > _CASED else 0)
    chemicals = SpanIndex(sorted(document.chemicals, key=lambda chemical: chemical.span))
    free = [
        place
        for place in found
        if all(place.holds(other.span) and place != other.span for other in chemicals.overlapping(place))
    ]
    return free, len(found) - len(free)


def is_an_edit(old: str, new: str) -> bool:
    before, after = (set(pairwise(["", *text.split(), ""])) for text in (old, new))
    return len(before & after) >= _LEAST_KEPT * min(len(before), len(after))


def _shared(one: str, other: str) -> int:
    """The length of their common beginning."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (mine, theirs) in pairs if mine != theirs), min(len(one), len(other)))


def _likeness(one: str, here: Span, other: str, there: Span) -> int:
    """How many of the characters on either side are the same."""
    before = [text[max(0, at.start - _CONTEXT) : at.start][::-1] for text, at in ((one, here), (other, there))]
    after = [text[at.end : at.end + _CONTEXT] for text, at in ((one, here), (other, there))]
    return _shared(*before) + _shared(*after)


def moved(old: str, new: str, places: Iterable[Span]) -> dict[Span, Span]:
    """Those whose words survive. Amid the changes, two places pair off if each fits the other best."""
    head = _shared(old, new)
    tail = _shared(old[head:][::-1], new[head:][::-1])

    def changed(text: str, words: str) -> list[Span]:
        return [at for at in occurrences(words, text) if at.end >= head and at.start <= len(text) - tail]

    def best(text: str, at: Span, other: str, rivals: list[Span]) -> Span | None:
        near = sorted(rivals, key=lambda rival: abs(rival.start - at.start))[:_MOST_RIVALS]
        return max(near, key=lambda rival: _likeness(text, at, other, rival), default=None)

    found, rivals = {}, dict[str, tuple[list[Span], list[Span]]]()
    for place in places:
        if place.end < head:
            found[place] = place
        elif place.start > len(old) - tail:
            found[place] = place.shifted(len(new) - len(old))
        else:
            if (words := place.of(old)) not in rivals:
                rivals[words] = changed(old, words), changed(new, words)
            before, after = rivals[words]
            if (there := best(old, place, new, after)) and best(new, there, old, [place, *before]) == place:
                found[place] = there
    return found
