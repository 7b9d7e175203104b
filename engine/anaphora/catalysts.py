"""Links "the catalyst" to the catalysts of its procedure, where a resolver has left it without a link to one."""

from collections.abc import Iterator, Sequence

from engine.annotation.annotate import Entry
from engine.document import Edge
from engine.spans import Span

_RULE = "the only catalyst that was put in"


def catalyst_links(entry: Entry, edges: Sequence[Edge]) -> Iterator[Edge]:
    wording = entry.wording
    for noun in wording["the_catalyst"].within(*entry.span):
        earlier = [found for found in entry.within(Span(entry.start, noun.start)) if found.chemical.role == "catalyst"]
        meant = (edge.antecedent[0] for edge in edges if edge.type == "coreference" and edge.anaphor[0].overlaps(noun))
        is_linked = any(place.overlaps(found.span) for place in meant for found in earlier)
        if len(earlier) == 1 and not is_linked and wording.after(noun.end, "<be>|.|,|by|and"):
            ends = (end for edge in edges for end in (edge.anaphor, edge.antecedent))
            own = (end for end in ends if entry.within(end[0]) == earlier)
            yield Edge("coreference", (noun,), next(own, (earlier[0].extent,)), 1.0, _RULE)
