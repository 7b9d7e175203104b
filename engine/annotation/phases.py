"""Where a reaction runs and where its work-up does. This is the one boundary that every stage uses."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import Literal

from engine.annotation.actions import is_work_up_wording
from engine.annotation.headings import Heading, body_start
from engine.annotation.substances import Substance
from engine.annotation.wording import Wording
from engine.document import Section
from engine.spans import Span, SpanIndex

_Kind = Literal["heading", "synthesis", "work_up", "data"]
_KINDS: dict[str, _Kind] = {"synthesis": "synthesis", "work_up": "work_up"}
Phases = Sequence[tuple[int, str]]  # where the reader says that each begins, in order


def find_sections(
    wording: Wording, entry: Span, substances: Sequence[Substance], headings: Sequence[Heading], read: Phases
) -> list[Section]:
    """Sections in order, which together cover the entry. Also marks the substances that start a reaction."""
    body = body_start(wording, entry, headings)
    index = SpanIndex(substances)
    changes: list[tuple[int, _Kind]] = [(entry.start, "heading")]
    later = [heading.span for heading in headings if heading.start >= body]
    for start, end in zip(
        [body, *(span.end for span in later)], [*(span.start for span in later), entry.end], strict=True
    ):
        if start < end:
            changes += _with_data(wording, _changes(wording, Span(start, end), read, index), Span(start, end), index)
        changes.append((max(start, end), "heading"))
    sections: list[Section] = []
    for (start, kind), (end, _) in zip(changes, [*changes[1:], (entry.end, "")], strict=True):
        words = wording.text[start:end]
        if sections and not any(map(str.isalnum, words)):
            kind = sections[-1].kind
        if words.strip():
            start, end = start + len(words) - len(words.lstrip()), start + len(words.rstrip())
            sections.append(
                Section(kind, Span(sections.pop().span.start if sections and sections[-1].kind == kind else start, end))
            )
    reacting = SpanIndex(section.span for section in sections if section.kind == "synthesis")
    for substance in substances:
        substance.starts_reaction = bool(reacting.at(substance.start)) and _starts_reaction(wording, substance)
    return sections


def _with_data(
    wording: Wording, changes: list[tuple[int, _Kind]], stretch: Span, substances: SpanIndex[Substance]
) -> list[tuple[int, _Kind]]:
    """Data interrupts a phase, which goes on after it."""
    for block in wording["data"].overlapping(stretch):
        start, end = max(block.start, stretch.start), min(block.end, stretch.end)
        inside = substances.within(start, end)
        if wording["brackets"].at(start) or any(not (s.is_bystander or s.cue) for s in inside):
            continue
        # "White solid; yield 80%;" belongs with the figures that follow it.
        if not wording.has("action", stretch.start, start) and not substances.within(stretch.start, start):
            start = stretch.start
        resumed = next(kind for position, kind in reversed(changes) if position <= end)
        changes = [
            *(c for c in changes if c[0] < start),
            (start, "data"),
            (end, resumed),
            *(c for c in changes if c[0] > end),
        ]
    return changes


def _starts_reaction(wording: Wording, substance: Substance) -> bool:
    if substance.is_work_up_material or substance.is_bystander or substance.cue or substance.use:
        return False
    chemical, start = substance.chemical, substance.extent.start
    sentence = wording.sentence_at(start)
    if is_work_up_wording(wording, start) or not any(
        wording.has(kind, *sentence) for kind in ("put_in", "react", "prepare")
    ):
        return False
    if chemical.role in (None, "reactant", "reagent", "catalyst"):
        is_known = chemical.smiles or chemical.kind == "reference"
        is_measured = substance.is_counted or (is_known and substance.has("grams", "millilitres", "parts"))
        if is_measured or wording.before(start, "<convert>|reacted|treated|heated with"):
            return True
    following = wording.sentences.first_from(sentence.end) or sentence
    reacts = wording.has("react", sentence.start, following.end) and wording.has("time", sentence.start, following.end)
    return reacts and (substance.is_counted or "work_up" not in substance.feeds)


def _changes(
    wording: Wording, stretch: Span, read: Phases, substances: SpanIndex[Substance]
) -> list[tuple[int, _Kind]]:
    """The reader's changes between synthesis and work-up. None falls within a substance or lasts for nothing."""
    first, last = (bisect_right(read, edge, key=itemgetter(0)) for edge in (stretch.start, stretch.end - 1))
    said: list[tuple[int, _Kind]] = [(stretch.start, "synthesis")]
    for position, phase in read[max(0, first - 1) : last]:
        if phase in _KINDS and phase != said[-1][1]:
            position = min(_at_an_edge(wording, position, substances), stretch.end)
            said.append((max(position, said[-1][0]), _KINDS[phase]))
    changes: list[tuple[int, _Kind]] = []
    for (start, kind), end in zip(said, [*(start for start, _ in said[1:]), stretch.end], strict=True):
        start = _after_the_reaction(wording, Span(start, end), substances) if kind == "work_up" else start
        if not changes or (start < end and _holds(wording, Span(start, end), kind, substances, end == stretch.end)):
            changes.append((start, kind))
    return changes


def _at_an_edge(wording: Wording, position: int, substances: SpanIndex[Substance]) -> int:
    """A substance goes with its quantities, and a duration with the verb before it."""
    if duration := wording.after(position, "for|over? <time> .|,|;?"):
        is_a_tail = wording.sentence_at(position).start < position and not wording.before(position, "after|,|;")
        return wording.next_start(duration.end) if is_a_tail else position
    holders = (found.extent for found in (substances.at(position), substances.last_until(position)) if found)
    return next((extent.start for extent in holders if position < extent.end), position)


def _after_the_reaction(wording: Wording, run: Span, substances: SpanIndex[Substance]) -> int:
    """Heating, or hours of stirring with no quench, before any verb of work-up is still the reaction."""
    verb = next(_work_up_verbs(wording, run), None)
    lead = Span(run.start, verb.start if verb else run.end)
    if not (times := wording["time"].within(*lead)):
        return run.start
    is_quenched = any(one.chemical.smiles == "O" or one.chemical.role == "work_up" for one in substances.within(*lead))
    is_long = any(not time.written.endswith(("min", "minutes")) for time in times) and wording.has("react", *lead)
    if is_quenched or not (is_long or wording.has("heat", *lead)):
        return run.start
    return min(wording.next_start((wording.after(times[-1].end, ".|,|;") or times[-1]).end), run.end)


def _work_up_verbs(wording: Wording, run: Span) -> Iterator[Span]:
    return (verb for verb in wording["work_up"].within(*run) if not wording["brackets"].at(verb.start))


def _holds(wording: Wording, run: Span, kind: _Kind, substances: SpanIndex[Substance], is_last: bool) -> bool:
    """A further reaction has something put in, and a work-up on the way to one does something."""
    if kind == "synthesis":
        return any(not found.is_bystander for found in substances.within(*run)) or wording.has("react", *run)
    return is_last or any(_work_up_verbs(wording, run))
