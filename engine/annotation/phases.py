"""Where a reaction runs and where its work-up does. This is the one boundary that every stage uses."""

from collections.abc import Iterator, Sequence
from typing import Literal

from engine.annotation.actions import governing_action, is_work_up_wording
from engine.annotation.headings import Heading, body_start
from engine.annotation.results import is_subject_of_adding
from engine.annotation.substances import Substance
from engine.annotation.wording import Wording
from engine.chemistry.profiles import is_same
from engine.document import Section
from engine.spans import Span, SpanIndex

_Kind = Literal["heading", "synthesis", "work_up", "data"]
_FARTHEST_PRODUCT = 600
_TOLD = "action", "be", "time", "give"


def find_sections(
    wording: Wording, entry: Span, substances: Sequence[Substance], headings: Sequence[Heading]
) -> list[Section]:
    """Sections in order, which together cover the entry. Also marks the substances that start a reaction."""
    for substance in substances:
        substance.starts_reaction = _starts_reaction(wording, substance)
    body = body_start(wording, entry, headings)
    phases = _Phases(wording, SpanIndex(substances))
    changes: list[tuple[int, _Kind]] = [(entry.start, "heading")]
    later = [heading.span for heading in headings if heading.start >= body]
    for start, end in zip(
        [body, *(span.end for span in later)], [*(span.start for span in later), entry.end], strict=True
    ):
        if start < end:
            changes += _with_data(wording, list(phases.changes(Span(start, end))), Span(start, end), phases.substances)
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


class _Phases:
    def __init__(self, wording: Wording, substances: SpanIndex[Substance]) -> None:
        self.wording, self.substances = wording, substances

    def _put_in(self, start: int, end: int) -> list[Substance]:
        return [found for found in self.substances.within(start, end) if not found.is_bystander and not found.cue]

    def changes(self, stretch: Span) -> Iterator[tuple[int, _Kind]]:
        """From each start of a reaction to the work-up that follows it."""
        start = stretch.start
        first = next(iter(self._put_in(*stretch)), None)
        while True:
            yield start, "synthesis"
            verb = self._work_up_verb(Span(start, stretch.end), first)
            if verb is None:
                return
            cut = self._quench_start(start, self._work_up_start(start, verb.start))
            yield cut, "work_up"
            following = self.substances.within(verb.end, stretch.end)
            if not (first := next((found for found in following if self._restarts(found)), None)):
                return
            start = self._restart(verb.end, first)

    def _restarts(self, substance: Substance) -> bool:
        if substance.cue == "prepared":
            return True
        is_combined = substance.feeds & {"reaction_associated", "work_up"} == {"reaction_associated"}
        is_plain = not (substance.cue or substance.use or substance.is_bystander or substance.is_work_up_material)
        return substance.starts_reaction or (
            is_plain and ((is_combined and substance.is_counted) or self._makes_another(substance))
        )

    def _makes_another(self, reagent: Substance) -> bool:
        """As in "... gave A. Hydrolysis with NaOH gave B"."""
        wording, sentence = self.wording, self.wording.sentence_at(reagent.start)
        verb = governing_action(wording, reagent.start)
        earlier = (found for found in self.substances.within(0, sentence.start) if found.cue == "obtained")
        later = (
            found
            for found in self.substances.within(reagent.end, reagent.end + _FARTHEST_PRODUCT)
            if found.cue == "obtained"
        )
        is_reacted = verb and (wording["react"].at(verb.start) or wording["add"].at(verb.start))
        if not (is_reacted or (not reagent.is_common and not verb and is_subject_of_adding(wording, reagent))):
            return False
        products = next(earlier, None), next(later, None)
        return bool(products[0] and products[1] and not is_same(products[0].chemical, products[1].chemical))

    def _is_aside(self, position: int) -> bool:
        owner = self.substances.last_until(position)
        while owner and owner.is_aside:
            owner = self.substances.last_until(owner.start)
        return bool(owner and position < owner.extent.end)

    def _work_up_verb(self, stretch: Span, first: Substance | None) -> Span | None:
        wording = self.wording
        ran = (wording[kind].first_from(stretch.start) for kind in ("react", "time"))
        begun = min([stretch.end, *(found.end for found in ran if found), *([first.end] if first else [])])
        for verb in wording["work_up"].within(begun if first or begun < stretch.end else stretch.start, stretch.end):
            if not self._is_aside(verb.start) and not self._prepares(stretch, verb):
                return verb
        return None

    def _prepares(self, stretch: Span, verb: Span) -> bool:
        """Whether this is diluting or drying on the way to the reaction."""
        wording = self.wording
        if self._has_run(stretch.start, verb.start):
            return False
        following = wording["work_up"].first_from(verb.end)
        until = min(stretch.end, following.start) if following else stretch.end
        if wording["dilute"].at(verb.start) and not wording.has("add", stretch.start, verb.start):
            return wording.sentence_at(verb.start).start <= stretch.start or wording.has("react", verb.end, until)
        return (
            bool(wording["dilute"].at(verb.start))
            and wording.has("react", verb.end, until)
            and wording.has("time", verb.end, until)
        )

    def _clause_start(self, earliest: int, position: int) -> int:
        wording = self.wording
        start = max(earliest, wording.sentence_at(position).start)
        places = wording.outside_brackets(start, position)
        joints = [place.end for place in places if wording.after(place.start, ",|;|<joint>")]
        return min(position, wording.next_start(max([start, *joints])))

    def _work_up_start(self, start: int, position: int) -> int:
        """Of the clause that holds a place, but after whatever in it tells of the reaction."""
        wording, clause = self.wording, self._clause_start(start, position)
        told = [found.end for kind in ("react", "time") for found in wording[kind].within(clause, position)]
        told += [found.end for found in wording["temperature"].within(clause, position) if told]
        told += [verb.start for verb in wording["give"].within(clause, position)[:1]]
        has_run = self._has_run(start, position)
        told += [
            found.extent.end
            for found in self._put_in(clause, position)
            if found.is_counted
            or found.starts_reaction
            or not has_run
            or wording.has("react", clause, found.start)
            or (found.has("grams") and not found.is_common)
        ]
        opening = max(start, wording.sentence_at(position).start)
        is_lead_in = not (
            told or self._put_in(opening, clause) or any(wording.has(kind, opening, clause) for kind in _TOLD)
        )
        return opening if is_lead_in else min(position, wording.next_start(max([clause, *told])))

    def _has_run(self, start: int, end: int) -> bool:
        return self.wording.has("react", start, end) or self.wording.has("time", start, end)

    def _quench_start(self, start: int, end: int) -> int:
        """Water or an extraction solvent, added once the reaction has had its time, opens the work-up."""
        wording = self.wording
        waits = (wording[kind].first_from(start) for kind in ("time", "finished"))
        waited = min(filter(None, waits), key=lambda wait: wait.end, default=None)
        put_in = self._put_in(start, end)
        while waited and put_in:
            # Things that are listed together are added together.
            batch = [put_in.pop()]
            while put_in and not self._is_told_apart(put_in[-1].extent.end, batch[-1].extent.start):
                batch.append(put_in.pop())
            place = batch[-1].extent.start
            if waited.end > place or not all(self._may_quench(substance, end) for substance in batch):
                break
            if not wording.has("put_in", waited.end, end) and not wording.has("stir", waited.end, end):
                break
            if not any(
                wording.after(word.start, ".|,|;|<joint>|after") for word in wording.outside_brackets(waited.end, place)
            ):
                break
            end = max(self._work_up_start(start, place), put_in[-1].extent.end if put_in else start)
        return end

    def _is_told_apart(self, start: int, end: int) -> bool:
        verbs = (verb for verb in self.wording["action"].within(start, end) if not self.wording["use"].at(verb.start))
        return any(verbs) or self.wording.has("time", start, end) or self.wording.sentence_at(end).start > start

    def _may_quench(self, substance: Substance, end: int) -> bool:
        wording, chemical, is_work_up = self.wording, substance.chemical, "work_up" in substance.feeds
        if substance.is_counted:
            return False
        times = [
            time for time in wording["time"].within(substance.end, end) if wording.word_before(time.start) != "over"
        ]
        is_long = any(not time.written.endswith(("min", "minutes")) for time in times)
        is_stirred = times and wording.has("react", substance.end, end)
        if is_long or (is_stirred and (not is_work_up or wording.has("heat", substance.end, end))):
            return chemical.smiles == "O" or chemical.role == "work_up"
        return (
            substance.is_work_up_material
            or is_work_up
            or (chemical.role in ("acid", "base") and "reaction_associated" not in substance.feeds)
        )

    def _restart(self, earliest: int, first: Substance) -> int:
        """A further reaction takes in the dissolving that leads up to its first reagent."""
        wording, position = self.wording, first.extent.start
        ends = [found.end for kind in ("work_up", "give", "data") for found in wording[kind].within(earliest, position)]
        ends += [found.extent.end for found in self.substances.within(earliest, position) if found.cue]
        earliest = max([earliest, *(end for end in ends if end <= position)])
        verb = wording["put_in"].first_from(earliest)
        if first.cue != "prepared" and verb and verb.start < position:
            position = verb.start
        return self._clause_start(earliest, position)
