"""Which chemicals the text names as products, and so where each step begins."""

import re
from dataclasses import dataclass, field
from typing import Literal

from msgspec.structs import replace

from engine.document import Chemical
from engine.reaction.chemistry import is_organic, same_compound
from engine.reaction.passage import ALIAS, NAME, Passage, is_vague
from engine.reaction.phases import DATA, is_bystander, is_work_up_material, starts_a_reaction
from engine.reaction.quantities import Reading
from engine.spans import Span

_GIVES = re.compile(
    r"\b(?:g[ia]ve[sn]?|giving|afford\w*|yield(?:s|ed|ing)?|obtain(?:s|ing)?|provid\w+|furnish\w*|produc(?:e|es|ed|"
    r"ing)|"
    r"leav(?:e|es|ing)|left|form(?:s|ing)|to (?:form|prepare|get|collect|isolate|recover|precipitate|synthesi[sz]e|"
    r"make)|"
    r"deliver\w*|generat(?:e|es|ed|ing)|result(?:s|ed|ing) in|le(?:d|ads?|ading) to|precipitates|deposit(?:s|ed)|"
    r"(?:conver(?:ted|sion)|transformed)(?: [^.;]{0,90}?)? (?:in)?to|"
    r"(?:there|thus|thereby|one|we)\b[\w ,]{0,30}? (?:obtained|prepared|formed|isolated|produced|results?|remains?|"
    r"remained)|"
    r"(?:is|are|was|were) (?:thus )?obtained(?=[ :,]+$)|obtained(?= (?:the )?$)|identified (?:\w+ ){0,3}as|"
    r"(?:product|residue|solid|compound|material)(?: obtained)? (?:is|was)(?= $)|(?:which|that) (?:is|was)(?= $)|"
    r"consist\w+ of|(?:shown|found|proved) to be)\b",
    re.IGNORECASE,
)
_BRACKETED = re.compile(r"\([^()]*\)")
_INTERRUPTS = re.compile(
    rf"{NAME}|\b(?:with|in(?! (?:all|total|the form))|from|using|by|on|over|into|to|which|was|were|is|are|at|under|"
    r"for|and|when|that)\b"
)
_ASIDE = re.compile(r", (?:after|upon|on|following|in|as)\b[^,]*,|\bin [^,]{0,25}yield\b")
_DESCRIBED = rf"(?:,? (?:as|in the form of|melting|having|of m|[mb]\.? ?p)[^{NAME};]{{0,70}}?)?"
_AUXILIARY = (
    r"[ ,]*(?:is|was|are|were|has been|can be|could be|may be|being) (?:\w+ly |thus |then |also |so |thereby )?"
)
_IS_OBTAINED = re.compile(
    rf"{_DESCRIBED}(?:{_AUXILIARY}(?:obtained|isolated|collected|produced|formed|afforded|yielded|given)|"
    r"[ ,]*(?:(?:slowly )?(?:precipitate[sd]|crystalli[sz]e[sd]|separate[sd] (?:out|as))|results|remains? as|"
    r"thus obtained))\b"
)
_IS_PREPARED = re.compile(rf"{_DESCRIBED}{_AUXILIARY}(?:prepared|synthesi[sz]ed|made)\b")
_CHARACTERISED = re.compile(
    r"[ ,;:.(]{0,4}(?:\[\d+\][ .:,]*)?(?:as (?:an? )?(?:[\w-]+,? ){0,4}(?:solid|oil|powder|crystals|needles|foam|"
    r"gum|liquid)|"
    r"(?:of |having an? |with an? )?(?:m\.? ?p\b|b\.? ?p\b|melt(?:ing|s)|boiling (?:point|at))|yield\b|"
    r"(?:(?!and |of |with |then |the )[\w-]+ ){1,3}(?:solid|oil|powder|crystals|needles)[,;.(: ]|1H[ -]?NMR)",
    re.IGNORECASE,
)
_OPENS_ENTRY = re.compile(rf"(?:^|[;:])[\s\d.(){ALIAS}]*(?:(?:[Tt]he|[Cc]rude|[Pp]ure|[a-z]\)) )*$")
_JOINS = re.compile(rf"{_DESCRIBED}[ ,;]*(?:and|along with|together with|as well as|followed by) (?:the )?")
_LEADS_TO_HEADING = re.compile(
    r"(?:(?:synthes[ie]s|preparation|production|formation|data|characteri[sz]ation|procedure|isolation) (?:of|for)"
    r"(?: the)?"
    rf"(?: compound)?|^|[.:\n)\]\d{ALIAS}-]|(?-i:\b[A-Z]\w{{3,}}|\b[B-Z]))\s*$",
    re.IGNORECASE,
)
_FOLLOWS_HEADING = re.compile(
    rf"[ ,{ALIAS}]*(?:\(?\d{{1,3}}[a-z]{{0,2}}\)?)?\s*(?:$|[.:;\n%\[]|[A-Z\d{NAME}{ALIAS}(])|"
    r" (?:hydrochloride|salt)\b"
)
_NARRATIVE = re.compile(r"\b(?:was|were|is|are)\b")
_NAME_GOES_ON = re.compile(
    r"[ ,-]{1,2}(?:\w+yl )?(?:ester|ether|amide|anilide|oxime|\w*hydrazone|hydrazide|acetal|ketal|lactone|anhydride|"
    r"\d*-?(?:N-)?(?:di)?oxide|derivatives?|(?:co)?polymer|dimer|adduct)\b"
)
Cue = Literal["announced", "obtained"]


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


def _follows_giving(before: str) -> bool:
    verbs = list(_GIVES.finditer(before))
    if not verbs:
        return False
    gap = _ASIDE.sub("", _BRACKETED.sub("", before[verbs[-1].end() :]))
    return len(gap.split()) <= 12 and not _INTERRUPTS.search(gap) and "(" not in gap


def _is_heading(passage: Passage, reading: Reading, chemical: Chemical) -> bool:
    if chemical.start - passage.span.start > 600 or _NARRATIVE.search(
        passage.masked, passage.span.start, chemical.start
    ):
        return False
    owned = reading.owned[chemical.span]
    if owned.keys() & {"grams", "millilitres", "millimoles", "parts"} and "percent" not in owned:
        return False
    return bool(
        _LEADS_TO_HEADING.search(passage.masked[max(passage.span.start, chemical.start - 40) : chemical.start])
        and _FOLLOWS_HEADING.match(passage.after(reading.extent[chemical.span].end, 40))
    )


def _cue(passage: Passage, reading: Reading, chemical: Chemical, step: Step) -> Cue | None:
    if chemical.span in reading.asides or chemical.kind in ("material", "mixture"):
        return None
    start, end = reading.extent[chemical.span]
    before, after = passage.before(start, 200), passage.after(end)
    is_common = is_work_up_material(chemical) or (chemical.smiles and not is_organic(chemical.smiles))
    if _follows_giving(before):
        has_mass = "grams" in reading.owned[chemical.span]
        return "obtained" if has_mass or not is_common else None
    if is_common:
        return None
    if not step.has_inputs and not step.obtained and _is_heading(passage, reading, chemical):
        return "announced"
    opens_entry = _OPENS_ENTRY.search(before[-40:])
    is_prepared, is_obtained = _IS_PREPARED.match(after), _IS_OBTAINED.match(after)
    if (is_prepared or is_obtained) and not re.search(r"\b(?:from|with|using|of Example \w+ for) (?:the )?$", before):
        is_first = not step.has_inputs or (is_prepared and step.obtained)
        return "announced" if is_first else "obtained"
    owned = reading.owned[chemical.span]
    if (
        (opens_entry or "grams" in owned)
        and _CHARACTERISED.match(after)
        and not is_bystander(passage, reading, chemical)
    ):
        return "obtained" if opens_entry or step.has_inputs else None
    if step.obtained and "grams" in owned:
        previous = reading.extent[step.obtained[-1].span].end
        if start - previous < 120 and _JOINS.fullmatch(passage.masked, previous, start):
            return "obtained"
    return None


def _whole(passage: Passage, chemical: Chemical) -> Chemical:
    """A name that goes on past what was detected has no structure: the part's would be another compound's."""
    rest = _NAME_GOES_ON.match(passage.text, chemical.end, chemical.end + 40)
    return replace(chemical, smiles=None) if rest and not is_vague(chemical) else chemical


def _is_same(one: Chemical, other: Chemical) -> bool:
    return same_compound(one.smiles, other.smiles) if one.smiles and other.smiles else one.name == other.name


def _differs(one: Chemical, others: list[Chemical]) -> bool:
    """Whether it is surely a further compound, not a second way to speak of one of the others."""
    named = [other for other in others if other.smiles or not is_vague(other)]
    return bool(named) and not is_vague(one) and not any(_is_same(one, other) for other in named)


def _next_step(passage: Passage, reading: Reading, step: Step, chemical: Chemical) -> Step:
    last = step.obtained[-1] if step.obtained else step.announced
    earliest = reading.extent[last.span].end if last else step.start
    return Step(min(chemical.start, max(earliest, passage.sentence_at(chemical.start).start)))


def find_steps(passage: Passage, reading: Reading) -> list[Step]:
    steps = [Step(passage.span.start)]
    for chemical in passage.chemicals:
        step = steps[-1]
        cue = _cue(passage, reading, chemical, step)
        known = [*step.obtained, *filter(None, [step.announced])]
        if cue == "announced":
            follows_data = step.announced and DATA.search(passage.masked, step.announced.end, chemical.start)
            if (step.obtained or follows_data) and _differs(chemical, known):
                steps.append(step := _next_step(passage, reading, step, chemical))
            if step.announced is None or _differs(chemical, known) or (is_vague(step.announced) and chemical.smiles):
                step.announced = _whole(passage, chemical)
        elif cue == "obtained":
            is_apart = step.obtained and not passage.sentence_at(chemical.start).holds(step.obtained[-1].span)
            if is_apart and _differs(chemical, step.obtained):
                steps.append(step := _next_step(passage, reading, step, chemical))
            step.obtained.append(_whole(passage, chemical))
        elif not step.obtained:
            step.has_inputs |= not is_bystander(passage, reading, chemical) and not any(
                _is_same(chemical, k) for k in known
            )
        elif starts_a_reaction(passage, reading, chemical) and not any(_is_same(chemical, k) for k in known):
            following = _next_step(passage, reading, step, chemical)
            following.has_inputs = True
            if step.announced and not any(_is_same(step.announced, made) for made in step.obtained):
                following.announced, step.announced = step.announced, None
            steps.append(following)
    for step, end in zip(steps, [*(later.start for later in steps[1:]), passage.span.end], strict=True):
        step.end = end
    return steps


def products_of(step: Step) -> list[tuple[Chemical, list[Chemical]]]:
    """Each product under its best name, with the places where the text says that it was obtained."""
    groups: list[list[Chemical]] = []
    for chemical in step.obtained:
        group = next((group for group in reversed(groups) if not _differs(chemical, group)), None)
        if group is None:
            groups.append([chemical])
        else:
            group.append(chemical)
    if step.announced and not groups:
        return [(step.announced, [step.announced])]
    products = []
    for group in groups:
        names = [*reversed(group), step.announced] if step.announced and len(groups) == 1 else group[::-1]
        products.append((max(names, key=lambda name: (bool(name.smiles), not is_vague(name))), group))
    return products
