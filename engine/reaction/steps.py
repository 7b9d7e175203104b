"""Where each step of a procedure begins, and what it makes."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from engine.chemistry.profiles import is_same
from engine.document import Chemical
from engine.reaction.cues import is_coproduct, named_without_a_cue, product_cue
from engine.reaction.passage import Passage, is_vague
from engine.reaction.phases import DATA, is_subject_of_adding, starts_a_reaction
from engine.reaction.quantities import Reading
from engine.reaction.yields import is_result
from engine.spans import Span

_NAME_GOES_ON = re.compile(
    r"[ ,-]{1,2}(?:\w+yl )?(?:ester|ether|amide|anilide|oxime|\w*hydrazone|hydrazide|acetal|ketal|lactone|anhydride"
    r"|\d*-?(?:N-)?(?:di)?oxide|derivatives?|(?:co)?polymer|dimer|adduct|conjugate)\b|[)\]]+-[\w(\[]"
)
_GOES_ON = re.compile(r"\bwhich (?:was|is|were|are)\b")


class Product(NamedTuple):
    name: Chemical  # the best of its names
    places: list[Chemical]  # where the text says that it was obtained


@dataclass
class Step:
    start: int
    end: int = 0
    announced: Chemical | None = None  # named before its making is described, as in a heading
    obtained: list[Chemical] = field(default_factory=list)
    has_inputs: bool = False

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def named(self) -> list[Chemical]:
        return [*filter(None, [self.announced]), *self.obtained]

    def products(self) -> list[Product]:
        groups: list[list[Chemical]] = []
        for chemical in self.obtained:
            group = next((group for group in reversed(groups) if not _differs(chemical, group)), None)
            if group is None:
                groups.append([chemical])
            else:
                group.append(chemical)
        if self.announced is None or len(groups) > 1:
            return [Product(_best_name(group), group) for group in groups]
        # Under a long heading, "the benzyl sulfonamide" is shorthand, even if it can be read as a name.
        names = [name for name in self.obtained if is_vague(name) or 2 * len(name.text) > len(self.announced.text)]
        return [Product(_best_name([self.announced, *names]), self.obtained or [self.announced])]


def _best_name(names: list[Chemical]) -> Chemical:
    return max(reversed(names), key=lambda name: (bool(name.smiles), not is_vague(name)))


def _differs(one: Chemical, others: list[Chemical]) -> bool:
    """Whether it is surely a further compound, not a second way to speak of one of the others."""
    named = [other for other in others if other.smiles or not is_vague(other)]
    return bool(named) and not is_vague(one) and not any(is_same(one, other) for other in named)


def _whole(passage: Passage, chemical: Chemical) -> Chemical:
    """A name that goes on past what was detected has no structure: the part's would be another compound's."""
    rest = _NAME_GOES_ON.match(passage.text, chemical.end, chemical.end + 40)
    return replace(chemical, smiles=None) if rest and not is_vague(chemical) else chemical


class _Stepper:
    """Takes a procedure's chemicals in order, and opens a step whenever a further product or reaction begins."""

    def __init__(self, passage: Passage, reading: Reading) -> None:
        self.passage, self.reading = passage, reading
        self.steps = [Step(passage.span.start)]

    def take(self, chemical: Chemical) -> None:
        step = self.steps[-1]
        cue = product_cue(self.passage, self.reading, chemical, after_inputs=step.has_inputs or bool(step.obtained))
        if step.obtained and is_coproduct(self.passage, self.reading, step.obtained[-1], chemical):
            cue = "obtained"
        if cue == "obtained" or (cue == "prepared" and step.has_inputs and not step.named):
            self._obtain(_whole(self.passage, chemical))
        elif cue and not (step.announced and chemical.role):
            self._announce(_whole(self.passage, chemical))
        elif chemical.span not in self.reading.bystanders:
            self._put_in(chemical)

    def _open_step(self, chemical: Chemical) -> Step:
        step = self.steps[-1]
        earliest = self.reading.extent[step.named[-1].span].end if step.named else step.start
        sentence = self.passage.sentence_at(self.reading.extent[chemical.span].start)
        self.steps.append(Step(min(chemical.start, max(earliest, sentence.start))))
        return self.steps[-1]

    def _announce(self, chemical: Chemical) -> None:
        step = self.steps[-1]
        is_other = _differs(chemical, step.named)
        if is_other and (
            step.obtained or step.has_inputs or DATA.search(self.passage.masked, step.start, chemical.start)
        ):
            step = self._open_step(chemical)
        if step.announced is None or is_other or (is_vague(step.announced) and chemical.smiles):
            step.announced = chemical

    def _obtain(self, chemical: Chemical) -> None:
        step = self.steps[-1]
        is_apart = step.obtained and not self.passage.sentence_at(chemical.start).holds(step.obtained[-1].span)
        if step.obtained and _GOES_ON.search(self.passage.masked, step.obtained[-1].end, chemical.start):
            is_apart = True
        if is_apart and _differs(chemical, step.obtained):
            step = self._open_step(chemical)
        step.obtained.append(chemical)

    def _follows_a_yield(self, chemical: Chemical) -> bool:
        """Whether an earlier sentence of the step has weighed a product, without naming it."""
        earlier = Span(self.steps[-1].start, self.passage.sentence_at(chemical.start).start)
        return any(
            run.values.keys() >= {"grams", "percent"} and earlier.holds(run.span) and is_result(self.passage, run)
            for run in self.reading.loose
        )

    def _put_in(self, chemical: Chemical) -> None:
        passage, reading, step = self.passage, self.reading, self.steps[-1]
        is_known = any(is_same(chemical, product) for product in step.named)
        if step.announced and step.has_inputs and not step.obtained:
            # "A (2 g) was prepared from B. It was dissolved ...": the first sentence is a whole step.
            is_over = chemical.start >= passage.sentence_at(step.announced.start).end
            is_used = is_known and is_subject_of_adding(passage, reading.extent[chemical.span].end)
            if is_over and (
                is_used or (reading.has(step.announced, "grams") and starts_a_reaction(passage, reading, chemical))
            ):
                self._open_step(chemical).has_inputs = True
                return
        if not step.obtained and not (step.has_inputs and self._follows_a_yield(chemical)):
            step.has_inputs |= not is_known
        elif not is_known and starts_a_reaction(passage, reading, chemical):
            following = self._open_step(chemical)
            following.has_inputs = True
            if step.announced and not any(is_same(step.announced, made) for made in step.obtained):
                following.announced, step.announced = step.announced, None


def find_steps(passage: Passage, reading: Reading) -> list[Step]:
    stepper = _Stepper(passage, reading)
    for chemical in passage.chemicals:
        stepper.take(chemical)
    steps = stepper.steps
    for step, end in zip(steps, [*(later.start for later in steps[1:]), passage.span.end], strict=True):
        step.end = end
        is_open = step.has_inputs and not step.announced and all(is_vague(c) and not c.smiles for c in step.obtained)
        if is_open and (product := named_without_a_cue(passage, reading, step.span)):
            step.obtained.append(_whole(passage, product))
    return steps
