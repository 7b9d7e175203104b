"""New ChEMU-Ref snippets from old ones: the same relations between other reagents and other names."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.annotation.annotate import annotate
from engine.annotation.layout import read_layout
from engine.datasets.chemu import Snippet
from engine.reader.words import split_words
from engine.spans import Span
from engine.text.offsets import CleanText, Edit

_SWAP_RATE = 0.5
_LINE_BREAK_RATE = 0.35
_EXAMPLE_NUMBER = re.compile(r"(?i:example|intermediate) \d\w*(?= [^:.(-])")
_SYSTEMATIC = re.compile(r".*\d-.*[a-z]{4}")
_SHORTEST_NAME = 20


def carried(snippet: Snippet, rewritten: CleanText) -> Snippet:
    """The snippet with its text rewritten, and its relations in step."""
    relations = tuple(
        relation._replace(
            anaphor=tuple(map(rewritten.from_original, relation.anaphor)),
            antecedent=tuple(map(rewritten.from_original, relation.antecedent)),
        )
        for relation in snippet.relations
    )
    return replace(snippet, text=rewritten.text, relations=relations)


def recombined(snippets: Sequence[Snippet], copies: int, chance: random.Random) -> list[Snippet]:
    slots = [[*_slots(snippet)] for snippet in snippets]
    pools: dict[object, list[str]] = defaultdict(list)
    for snippet, places in zip(snippets, slots, strict=True):
        for place, kind in places:
            pools[kind].append(place.of(snippet.text))
    made = []
    for snippet, places in list(zip(snippets, slots, strict=True)) * copies:
        # What is written twice is replaced twice, so that coreference by name still holds.
        swaps = {
            place.of(snippet.text).lower(): chance.choice(pools[kind])
            for place, kind in places
            if chance.random() < _SWAP_RATE
        }
        edits: list[Edit] = []
        for place, _ in sorted(places, key=lambda slot: (slot[0].start, -slot[0].end)):
            if (swap := swaps.get(place.of(snippet.text).lower())) and (not edits or edits[-1][1] <= place.start):
                edits.append((*place, swap))
        copy = carried(snippet, CleanText(snippet.text).edited(edits))
        made.append(_with_heading_on_its_own_line(copy) if chance.random() < _LINE_BREAK_RATE else copy)
    return made


def _with_heading_on_its_own_line(snippet: Snippet) -> Snippet:
    """The corpus has lost its line breaks; users' text has not."""
    text = snippet.text
    heading = annotate(read_layout(text), [Span(0, len(text))], []).entries[0].sections[0]
    if heading.kind != "heading":
        return snippet
    parts = [part for relation in snippet.relations for part in relation.anaphor + relation.antecedent]
    ends = [heading.span.end, *(number.end() for number in _EXAMPLE_NUMBER.finditer(text, *heading.span))]
    breaks = [
        end for end in ends if text.startswith(" ", end) and not any(part.holds(Span(end, end + 1)) for part in parts)
    ]
    return carried(snippet, CleanText(text).edited((end, end + 1, "\n") for end in sorted(set(breaks))))


def _slots(snippet: Snippet) -> Iterator[tuple[Span, object]]:
    """Places that others of their kind can fill: mentions that only go into a mixture, and systematic names."""
    uses: dict[Span, set[str]] = defaultdict(set)
    for relation in snippet.relations:
        for part in relation.anaphor:
            uses[part].add("fixed")
        for part in relation.antecedent:
            uses[part].add(relation.type if len(relation.antecedent) == 1 else "fixed")
    for place, types in uses.items():
        written = place.of(snippet.text)
        is_material = types in ({"reaction_associated"}, {"work_up"}) and not written.lower().startswith("the ")
        if is_material and sum(place.overlaps(other) for other in uses) == 1:
            yield place, (min(types), written[0].isupper(), written[0].isdigit(), "(" in written)
    for word in split_words(snippet.text):
        written = word.of(snippet.text)
        if len(written) >= _SHORTEST_NAME and _SYSTEMATIC.fullmatch(written):
            yield word, written[-3:]
