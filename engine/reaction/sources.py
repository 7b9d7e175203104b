"""Which procedure a step follows: the one that it cites, or the general procedure that it stands under."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from string import ascii_letters

from engine.annotation.annotate import Entry
from engine.annotation.citations import Citation
from engine.annotation.templates import series_in
from engine.reaction.readings import Reading
from engine.spans import Span

_WIDEST_GAP = 10
_ANY_TEMPLATE, _ANY_PROCEDURE = "any template", "any procedure"


def _is_self_contained(reading: Reading) -> bool:
    """Whether it tells how its reaction was run."""
    return len(reading.inputs) > 1 and (bool(reading.conditions) or reading.entry.wording.has("react", *reading.span))


def _is_a_compounds_entry(reading: Reading) -> bool:
    """Not a later step of an entry, nor a stretch of text that some interruption has cut off."""
    is_headed = any(heading.title or heading.key for heading in reading.entry.headings)
    is_labelled = any(row.labels for row in reading.products)
    return bool(reading.products) and reading.span.start == reading.entry.start and (is_headed or is_labelled)


def _serves_as_template(reading: Reading, following: Reading) -> bool:
    """Whatever its title, a procedure with no one product is general if a compound with no procedure comes next."""
    is_open = not any(row.smiles or "-" in row.name[:-2] for row in reading.products) and not reading.failed
    is_bare = _is_a_compounds_entry(following) and not following.inputs and not following.prose
    is_next = 0 < following.entry.start - reading.entry.end < _WIDEST_GAP
    return bool(is_open and is_bare and is_next and _is_self_contained(reading) and not reading.prose)


def _series(reading: Reading) -> set[str]:
    """The labels that a general procedure says it makes."""
    wording, title = reading.entry.wording, reading.entry.template_title
    results = (Span(verb.end, verb.end + 50) for verb in wording["give"].within(*reading.span))
    return set().union(*(series_in(wording.text, span) for span in (title, *results) if span))


class Sources:
    def __init__(self, entries: Sequence[Entry], readings: Sequence[Reading]) -> None:
        self._by_key: dict[str, list[Reading]] = defaultdict(list)
        self._examples: dict[Reading, str] = {}
        self._above: dict[Reading, Reading] = {}
        for reading, following in pairwise(readings):
            reading.template |= _serves_as_template(reading, following)
        self._covered = {reading: _series(reading) for reading in readings if reading.template}
        by_entry = defaultdict(list)
        for reading in readings:
            by_entry[reading.entry].append(reading)
        example = ""
        template: Reading | None = None
        for entry in entries:
            own = [] if entry.is_prose else by_entry[entry]
            keys = [heading.key for heading in entry.headings if heading.key]
            if entry.template_title:  # "Synthesis of the imines (Procedure A)"
                keys += [cited.key for cited in entry.wording["cited"].within(*entry.template_title)]
            steps = [key for key in keys if key.startswith("step ")]
            examples = [key for key in keys if key not in steps]
            example = examples[-1] if examples else example if steps or not entry.headings else ""
            markers = (marker.span.of(entry.wording.text) for marker in entry.wording["marker"].within(*entry.span))
            sections = [f"section {marker.strip('. |')}" for marker in markers if marker[0].isdigit()]
            if not own and any(not heading.title for heading in entry.headings):
                template = None
            for reading in own:
                headings = (h for h in entry.headings if h.is_step and reading.span.start <= h.start < reading.span.end)
                is_part = examples or steps
                self._examples[reading] = example
                self._index(
                    reading,
                    [*sections, *examples, *[example] * bool(is_part), *(f"{example} {h.key}" for h in headings)],
                )
                if template:
                    self._above[reading] = template
                if reading.template:
                    template = reading if reading.inputs or reading.citation else None
                elif _is_self_contained(reading) and not reading.citation:
                    template = None

    def _index(self, reading: Reading, keys: list[str]) -> None:
        if not reading.inputs and not reading.citation:
            return
        found = {*keys} | {name for row in reading.products for name in (*row.labels, row.smiles) if name}
        if reading.template:
            found |= {_ANY_TEMPLATE, *(f"series {label}" for label in self._covered[reading])}
        if _is_self_contained(reading):
            found.add(_ANY_PROCEDURE)
        for key in found:
            known = self._by_key[key]
            if reading.template or not (key.startswith("procedure ") and known and known[-1].template):
                known.append(reading)

    def _nearest(self, key: str, reading: Reading, *, may_follow: bool = True) -> Reading | None:
        """The last before the step, or else the first after it."""
        candidates = self._by_key.get(key, [])
        index = bisect_left(candidates, reading.span.start, key=lambda candidate: candidate.span.start)
        later = (candidate for candidate in candidates[index : index + 2] if candidate is not reading and may_follow)
        return candidates[index - 1] if index else next(later, None)

    def _of_series(self, labels: Sequence[str], reading: Reading) -> Reading | None:
        keys = (f"series {key}" for label in labels for key in (label, label.rstrip(ascii_letters)))
        return next(filter(None, (self._nearest(key, reading, may_follow=False) for key in keys)), None)

    def _cited(self, reading: Reading, citation: Citation) -> Reading | None:
        if citation.keys:
            is_step = citation.keys[0].startswith("step ")
            keys = (self._examples.get(reading, ""), *citation.keys) if is_step else citation.keys
            return self._nearest(" ".join(keys), reading)
        if citation.compound:
            named = reading.entry.within(citation.compound)
            labels = [label for found in named for label in found.labels]
            labels = labels or [citation.compound.of(reading.entry.wording.text)]
            keys = (*labels, *(found.chemical.smiles or "" for found in named if found.chemical.smiles))
            made = next(filter(None, (self._nearest(key, reading) for key in keys)), None)
            made = made or self._of_series(labels, reading)
            if made or not citation.is_general:
                return made
        own = self._of_series([label for row in reading.products for label in row.labels], reading)
        if citation.is_general:
            is_only = len(self._by_key[_ANY_TEMPLATE]) == 1
            return own or self._nearest(_ANY_TEMPLATE, reading, may_follow=is_only)
        if own or not reading.products or not reading.entry.wording.has("earlier", *citation.span):
            return own or (self._above.get(reading) if reading.products else None)
        return self._above.get(reading) or self._nearest(_ANY_PROCEDURE, reading, may_follow=False)

    def of(self, reading: Reading) -> Reading | None:
        if reading.prose:
            return None
        if citation := reading.citation:
            return None if citation.is_outside else self._cited(reading, citation)
        is_told = _is_self_contained(reading) or any(condition.kind == "time" for condition in reading.conditions)
        if reading.template or is_told or not _is_a_compounds_entry(reading):
            return None
        labels = [label for row in reading.products for label in row.labels]
        above = self._above.get(reading)
        is_left_out = above and labels and self._covered[above]
        return self._of_series(labels, reading) or (None if is_left_out else above)
