"""Where each step of an entry begins, and what it makes."""

from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from engine.annotation.annotate import Entry
from engine.annotation.results import is_only_cited, is_subject_of_adding, reports_result
from engine.annotation.substances import Substance, is_vague
from engine.chemistry.profiles import is_same
from engine.document import Chemical
from engine.spans import Span


class Product(NamedTuple):
    name: Chemical  # the best of its names
    places: list[Substance]  # where the text says that it was obtained


@dataclass
class Step:
    start: int
    end: int = 0
    announced: Substance | None = None  # named before its making is described, as in a heading
    companion: Substance | None = None  # a second compound in that heading
    obtained: list[Substance] = field(default_factory=list)
    has_inputs: bool = False

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def named(self) -> list[Substance]:
        return [*filter(None, [self.announced, self.companion]), *self.obtained]

    def products(self, entry: Entry) -> list[Product]:
        groups: list[list[Substance]] = []
        for substance in self.obtained:
            if group := next((group for group in reversed(groups) if not _differs(substance, group)), None):
                group.append(substance)
            else:
                groups.append([substance])
        if self.announced and self.companion and len(groups) < 2:
            return [Product(_best_name(entry, [title]), [title]) for title in (self.announced, self.companion)]
        if self.announced is None or len(groups) > 1:
            return [Product(_best_name(entry, group), group) for group in groups]
        # Under a long heading, "the benzyl sulfonamide" is shorthand, even if it can be read as a name.
        shortest = len(self.announced.chemical.text) / 2
        names = [
            found
            for found in self.obtained
            if is_vague(found.chemical) or len(found.chemical.text) > shortest or found.chemical.source == "user"
        ]
        return [Product(_best_name(entry, [self.announced, *names]), self.obtained or [self.announced])]


def _best_name(entry: Entry, substances: list[Substance]) -> Chemical:
    names = [_whole(entry, substance.chemical) for substance in reversed(substances)]
    return max(names, key=lambda name: (name.source == "user", bool(name.smiles), not is_vague(name)))


def _whole(entry: Entry, name: Chemical) -> Chemical:
    """A name that goes on past what was detected has no structure: the part's would be another compound's."""
    wording = entry.wording
    ending = wording["name_ending"].first_from(name.end)
    words = (
        wording.text[name.end : ending.start].strip(" ,-0123456789") if ending and ending.start < name.end + 30 else "."
    )
    goes_on = (
        not words or (words.endswith("yl") and " " not in words) or wording.text.startswith((")-", "]-"), name.end)
    )
    return replace(name, smiles=None) if goes_on and not (is_vague(name) or name.source == "user") else name


def _is_weighed_isomer(one: Substance, others: list[Substance]) -> bool:
    """As each enantiomer of a separation is, or each of "4a (40%) and 4b (25%)"."""
    weighed = [other.chemical for other in others if other.has("percent", "grams") and other.cue == "obtained"]
    labels = {label for other in others for label in other.labels}
    is_relabelled = one.labels and labels and labels.isdisjoint(one.labels) and one.has("percent", "grams")
    if not weighed or not (one.is_coproduct or is_relabelled):
        return False
    return all((one.chemical.smiles or one.chemical.text) != (other.smiles or other.text) for other in weighed)


def _differs(one: Substance, others: list[Substance]) -> bool:
    """Whether it is surely a further compound, not a second way to speak of one of the others."""
    if _is_weighed_isomer(one, others):
        return True
    named = [other.chemical for other in others if other.chemical.smiles or not is_vague(other.chemical)]
    return bool(named) and not is_vague(one.chemical) and not any(is_same(one.chemical, other) for other in named)


class _Stepper:
    """Takes an entry's substances in order, and opens a step whenever a further product or reaction begins."""

    def __init__(self, entry: Entry, start: int) -> None:
        self.entry, self.wording = entry, entry.wording
        self.steps = [Step(start)]

    def take(self, substance: Substance) -> None:
        step, cue = self.steps[-1], substance.cue
        if cue == "obtained" or (cue == "prepared" and step.has_inputs and not step.named):
            self._obtain(substance)
        elif cue:
            if not substance.is_common and not (step.announced and substance.chemical.role):
                self._announce(substance)
        elif not substance.is_bystander:
            self._put_in(substance)

    def _open_step(self, substance: Substance) -> Step:
        step = self.steps[-1]
        earliest = step.named[-1].extent.end if step.named else step.start
        starts = [self.wording.sentence_at(substance.extent.start).start]
        starts += [
            s.span.start
            for s in self.entry.sections
            if s.span.holds(substance.span) and s.span.start >= earliest and s.span.start > step.start
        ]
        if substance.cue == "heading" and self.wording.has("data_opening", starts[0], substance.start):
            starts = [substance.start]  # its sentence began with the last compound's data
        self.steps.append(Step(min(substance.start, max(earliest, min(starts)))))
        return self.steps[-1]

    def _announce(self, substance: Substance) -> None:
        step = self.steps[-1]
        if substance.is_coproduct and step.announced:
            step.companion = substance
            return
        is_other = _differs(substance, step.named)
        is_over = step.obtained or step.has_inputs or self.wording.has("data_opening", step.start, substance.start)
        if is_other and is_over:
            step = self._open_step(substance)
        if step.announced is None or is_other or (is_vague(step.announced.chemical) and substance.chemical.smiles):
            step.announced = substance

    def _obtain(self, substance: Substance) -> None:
        step = self.steps[-1]
        if step.obtained and _differs(substance, step.obtained):
            last = step.obtained[-1]
            goes_on = any(
                self.wording.before(verb.start, "which")
                for verb in self.wording["be"].within(last.end, substance.start)
            )
            if goes_on or not self.wording.sentence_at(substance.start).holds(last.span):
                step = self._open_step(substance)
        step.obtained.append(substance)

    def _follows_a_yield(self, substance: Substance) -> bool:
        """Whether an earlier sentence of the step has weighed a product, without naming it."""
        earlier = Span(self.steps[-1].start, self.wording.sentence_at(substance.start).start)
        return any(
            run.values.keys() >= {"grams", "percent"} and earlier.holds(run.span) and reports_result(self.wording, run)
            for run in self.entry.loose
        )

    def _put_in(self, substance: Substance) -> None:
        step = self.steps[-1]
        is_known = any(is_same(substance.chemical, product.chemical) for product in step.named)
        if step.announced and (step.has_inputs or step.announced.cue == "prepared") and not step.obtained:
            # "A (2 g) was prepared from B. It was dissolved ...": the first sentence is a whole step.
            is_over = substance.start >= self.wording.sentence_at(step.announced.start).end
            is_it = is_known or not set(substance.labels).isdisjoint(step.announced.labels)
            is_used = is_it and (is_subject_of_adding(self.wording, substance) or substance.is_counted)
            is_next = step.has_inputs and step.announced.has("grams") and substance.starts_reaction
            if is_over and (is_used or is_next):
                self._open_step(substance).has_inputs = True
                return
        if not step.obtained and not (step.has_inputs and self._follows_a_yield(substance)):
            step.has_inputs |= not is_known
        elif not is_known and substance.starts_reaction:
            following = self._open_step(substance)
            following.has_inputs = True
            if step.announced and not any(is_same(step.announced.chemical, made.chemical) for made in step.obtained):
                following.announced, step.announced = step.announced, None


def _named_without_a_cue(entry: Entry, span: Span) -> Substance | None:
    """The last compound that the reader takes for a product, unless it takes the same for an input too."""
    substances = entry.within(span)
    inputs = [found.chemical for found in substances if found.is_read_as("input")]
    for substance in reversed(substances):
        chemical = substance.chemical
        is_late = entry.phase_at(substance.start) == "work_up"
        is_named = substance.is_read_as("product", surely=not is_late) and chemical.smiles and not is_vague(chemical)
        is_new = is_named and not any(is_same(chemical, other) for other in inputs)
        if is_new and not is_only_cited(entry.wording, substance.extent.start):
            return substance
    return None


def find_steps(entry: Entry, span: Span) -> list[Step]:
    stepper = _Stepper(entry, span.start)
    for substance in entry.within(span):
        stepper.take(substance)
    steps = stepper.steps
    for step, end in zip(steps, [*(later.start for later in steps[1:]), span.end], strict=True):
        step.end = end
        is_unnamed = all(is_vague(found.chemical) and not found.chemical.smiles for found in step.obtained)
        if (
            step.has_inputs
            and not entry.is_prose
            and not step.announced
            and is_unnamed
            and (product := _named_without_a_cue(entry, step.span))
        ):
            step.obtained.append(product)
    return steps
