"""Masses, volumes, amounts and strengths in the text, and the chemical that each belongs to."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise

from engine.annotation import units
from engine.document import Chemical, Quantities, Quantity
from engine.reaction.passage import ALIAS, NAME, Passage
from engine.spans import Span

NUMBER_WORDS = {
    word: value
    for value, word in enumerate(
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"], 1
    )
} | {"fifteen": 15, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "ninety": 90}
_NUMBER = rf"\d{{1,7}}(?:[.,]\d{{1,7}}){{0,2}}|\.\d{{1,7}}|(?<!hundred )(?i:{'|'.join(NUMBER_WORDS)})(?= )"
_QUANTITY = re.compile(
    rf"(?<![\w.])(?:(?P<times>\d) ?[x×] ?)?(?P<number>{_NUMBER})[ -]?(?P<unit>{units.UNIT})"
    r"(?![A-Za-z\d]|\.? ?/ ?(?:[mdk]?[lLg]|mol|mmol|min|h|cm)|[·∙ .]mol ?-1)(?: ?[x×] ?(?P<repeats>\d)(?![\d.]))?"
)
_RANGE_START = re.compile(r"\d(?:-| to )$")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")
# A word that ends a noun phrase, so that a quantity on one side of it says nothing of a name on the other.
_BREAK_WORDS = (
    "and|or|in|into|with|to|was|were|is|are|then|containing|from|by|at|for|under|on|over|using|which|gave|gives?|"
    "added|adding|as|flask|after|each|per"
)
_BREAK = re.compile(
    rf"\b(?:{_BREAK_WORDS})\b|{NAME}|[;:]|\.\s+(?-i:[A-Z][a-z])",
    re.IGNORECASE,
)
_WITHIN_RUN = re.compile(
    r"(?:[\s.,;:=()\[\]~/]|(?i:yield|overall|isolated|total|crude|about|approx|ca|i\.e|of theory|of|in|an?"
    r"|y)\b){0,16}"
)
_BRACKET_OPENS = re.compile(
    rf"(?:[ ,]|{ALIAS}|(?:solution|solid|powder|gas|salt|complex|catalyst|pellets|turnings|dust|metal|crystals|mixture"
    r"|suspension|dispersion|reagent|adduct|\d{1,3}[a-z]?|[IVX]{1,5})\b){0,30}?[(\[]"
)
_SOURCE_BEFORE_BRACKET = re.compile(
    r",? \(?(?:(?:as )?(?:obtained|prepared|described|synthesi[sz]ed) (?:in|from|above)|from)"
    rf"(?:[ .-]|{ALIAS}|\d+[a-z]?\b|(?i:the|above|previous|reference|example|step|preparation|part"
    r"|[a-z])\b){0,14}(?=\()"
)
_MEASURES_THE_NEXT = re.compile(rf" of (?:\w+ )?{NAME}")
_PRECEDES_A_NAME = re.compile(rf"[.)]* (?:of\b|(?:(?!and|in|w[ai]|were|is|to)[a-z]+\.? )?{NAME})")
_CARRIED_IN = re.compile(rf"(?:{ALIAS}|[ ,]|solution|as an?|[\d.]+ ?[MN%]|\([^()]{{0,40}}\))*+in (?:\w+ ){{0,2}}")
_WORD = rf"(?!(?i:{_BREAK_WORDS}|of)\b)[^\s{NAME}{ALIAS}(,.;:][^\s{NAME};]*?"
_WORDS_AFTER_RUN = re.compile(rf"[.)]* of (?P<name>{_WORD}(?: {_WORD}){{0,3}})(?=[.;]?(?:\s|$)|,)")
_WORDS_BEFORE_RUN = re.compile(rf"(?<!\S)(?P<name>(?:{_WORD} ){{0,3}}{_WORD}) \($")
# How a reagent was made, whose amounts are not the reagent's own.
_RECIPE = re.compile(rf"\b(?:from|by \w+ing)\b[^;]{{0,60}}?(?:\d ?[a-zA-Z.-]+\)? (?:of )?{NAME}|{NAME} \(\d)")
_APPARATUS = re.compile(r"\b(?:ice|sieves?|column|cartridge|portions?|total)\b", re.IGNORECASE)
_BRACKET = re.compile(r"[()\[\]]")


@dataclass
class Run:
    """Quantities that stand together, such as "1.2 g (5 mmol, 80%)"."""

    span: Span
    values: dict[str, Quantity] = field(default_factory=dict)


@dataclass
class Reading:
    owned: dict[Span, dict[str, Quantity]]  # by the place of each chemical
    extent: dict[Span, Span]  # each chemical with the quantities before it and the brackets after it
    asides: set[Span]  # chemicals named inside another's brackets: the hexanes of "BuLi (2.5 M in hexanes)"
    loose: list[Run]  # those that no chemical owns
    bystanders: set[Span] = field(default_factory=set)  # chemicals that are named but not put in

    def of(self, chemical: Chemical) -> Quantities:
        return Quantities(**self.owned[chemical.span])

    def has(self, chemical: Chemical, *fields: str) -> bool:
        return not self.owned[chemical.span].keys().isdisjoint(fields)


def warm_up() -> None:
    units.meaning("mg")


def parse_number(written: str, *, commas_are_decimal: bool | None) -> tuple[float, float] | None:
    """The value and half of its last digit. "1,250" is read only if the rest of the text shows what a comma means."""
    if written.lower() in NUMBER_WORDS:
        return NUMBER_WORDS[written.lower()], 0.5
    if _THOUSANDS.fullmatch(written):
        is_ambiguous = written.count(",") == 1 and "." not in written
        if is_ambiguous and commas_are_decimal is None:
            return None
        if not (is_ambiguous and commas_are_decimal):
            written = written.replace(",", "")
    whole, _, decimals = written.replace(",", ".").partition(".")
    if "." in decimals:
        return None
    return float(f"{whole or 0}.{decimals or 0}"), 0.5 * 10 ** -len(decimals)


def _commas_are_decimal(numbers: list[str]) -> bool | None:
    has_commas = any("," in number and not _THOUSANDS.fullmatch(number) for number in numbers)
    has_points = any("." in number for number in numbers)
    return has_commas if has_commas != has_points else None


def find_runs(masked: str, span: Span) -> list[Run]:
    matches = list(_QUANTITY.finditer(masked, *span))
    commas_are_decimal = _commas_are_decimal([match["number"] for match in matches])
    runs: list[Run] = []
    for match in matches:
        number = parse_number(match["number"], commas_are_decimal=commas_are_decimal)
        if not number or not number[0] or _RANGE_START.search(masked, max(0, match.start() - 5), match.start()):
            continue
        name, scale = units.meaning(match["unit"])
        scale *= int(match["times"] or match["repeats"] or 1) or 1
        place = Span(*match.span())
        if not runs or name in runs[-1].values or not _continues(masked, runs[-1].span, place):
            runs.append(Run(place))
        runs[-1].span = Span(runs[-1].span.start, place.end)
        runs[-1].values[name] = Quantity(number[0] * scale, place, number[1] * scale)
    return runs


def _continues(masked: str, run: Span, place: Span) -> bool:
    # "(2 g) in 10 mL of" starts on another chemical, where "(2 g) in 80% yield" does not.
    if place.start - run.end > 40 or not _WITHIN_RUN.fullmatch(masked, run.end, place.start):
        return False
    return " in " not in masked[run.end : place.start] or "yield" in masked[run.end : place.end + 16]


def _closing(masked: str, opening: int, limit: int) -> int | None:
    depth = 0
    for bracket in _BRACKET.finditer(masked, opening, min(limit, opening + 220)):
        depth += 1 if bracket[0] in "([" else -1
        if depth == 0:
            return bracket.end()
    return None


def _end_of_brackets(passage: Passage, position: int) -> int:
    """Where the brackets that follow a name end."""
    for _ in range(3):
        source = _SOURCE_BEFORE_BRACKET.match(passage.masked, position, passage.span.end)
        opens = _BRACKET_OPENS.match(passage.masked, source.end() if source else position, passage.span.end)
        end = _closing(passage.masked, opens.end() - 1, passage.span.end) if opens else None
        if end is None or _MEASURES_THE_NEXT.match(passage.masked, end):
            break
        if source and "%" in passage.masked[source.end() : end]:  # "as in Example 8 (20 mg, 10%)" is a result
            break
        position = end
    return position


def _end_of_measures(passage: Passage, chemical: Chemical, runs: dict[int, Run]) -> int:
    """Where the brackets after a name end, or the amounts that some write bare: "phenol 5.5 g (58 mmol) was"."""
    end = _end_of_brackets(passage, chemical.end)
    run = runs.get(end + 1) if passage.after(end, 1) == " " else None
    if run is None or _PRECEDES_A_NAME.match(passage.after(run.span.end, 40)):
        return end
    is_open = run.span.of(passage.masked).count("(") > run.span.of(passage.masked).count(")")
    return run.span.end + (is_open and passage.after(run.span.end, 1) == ")")


def _leads_to(gap: str) -> bool:
    """Whether a quantity before this wording measures the name after it: "g (0.1 mol) of dry"."""
    outside = re.sub(r"\([^()]*\)|^[^(]*\)", "", gap)
    outside = re.sub(r"(?<=[a-z]), (?=[a-z])|\b(?:dry|degassed|ground|dried|cooled) and\b", " ", outside)
    return len(outside.split()) <= 8 and not _BREAK.search(outside) and not re.search(r"[,(]", outside)


def _merged(runs: Iterable[Run]) -> dict[str, Quantity]:
    values: dict[str, Quantity] = {}
    for run in runs:
        values = run.values | values
    return values


def _split_at(runs: list[Run], positions: list[int]) -> list[Run]:
    """Parts runs where a chemical's brackets close: "A (1 g), 2 mL of B"."""
    parted: list[Run] = []
    for run in runs:
        cut = next((position for position in positions if run.span.start < position < run.span.end), run.span.end)
        for is_before in (True, False):
            values = {name: q for name, q in run.values.items() if q.span and (q.span.start < cut) == is_before}
            if places := [q.span for q in values.values() if q.span]:
                parted.append(Run(Span(places[0].start, places[-1].end), values))
    return parted


def read_quantities(passage: Passage) -> Reading:
    masked = passage.masked
    reading = Reading({}, {}, set(), [])
    reach = passage.span.start
    runs = find_runs(masked, passage.span)
    run_at = {run.span.start: run for run in runs}
    for chemical in passage.chemicals:
        reading.owned[chemical.span] = {}
        is_aside = chemical.start < reach
        if is_aside:
            reading.asides.add(chemical.span)
        reading.extent[chemical.span] = Span(
            chemical.start, chemical.end if is_aside else _end_of_measures(passage, chemical, run_at)
        )
        reach = max(reach, reading.extent[chemical.span].end)
    runs = _split_at(runs, [extent.end for extent in reading.extent.values()])
    owners = [chemical for chemical in passage.chemicals if chemical.span not in reading.asides]
    for chemical in owners:
        start, end = reading.extent[chemical.span]
        own: list[Run] = []
        while runs and runs[0].span.start < start:
            reading.loose.append(runs.pop(0))
        while reading.loose and start - reading.loose[-1].span.end < 120:
            run = reading.loose[-1]
            if run.values.keys() & _merged(own).keys() or not _leads_to(masked[run.span.end : start]):
                break
            if masked.endswith("solution (", 0, run.span.start) and end > chemical.end:
                break
            own.append(reading.loose.pop())
            start = run.span.start
        recipe = _RECIPE.search(masked, chemical.end, end)
        while runs and runs[0].span.start < end:
            run = runs.pop(0)
            if not recipe or run.span.start < recipe.start():
                own.append(run)
        reading.owned[chemical.span] = _merged(own)
        reading.extent[chemical.span] = Span(start, end)
    reading.loose += runs
    for first, second in pairwise(owners):
        _credit_solute(masked, reading, first, second)
        if first.role == second.role == "solvent" and masked[first.end : second.start] in ("/", ":", "-"):
            # The volume of "methanol/water (4:1, 50 mL)" is neither one's.
            reading.owned[first.span], reading.owned[second.span] = {}, {}
    return reading


def unnamed_materials(passage: Passage, reading: Reading, stretches: list[Span]) -> list[Chemical]:
    """What was weighed into the reaction under no chemical name, as in "the residue (1.2 g)". Adds it to `reading`."""
    found = []
    for run in reading.loose:
        if not run.values.keys() & {"grams", "millimoles"} or not any(stretch.holds(run.span) for stretch in stretches):
            continue
        start = passage.sentence_at(run.span.start).start
        words = _WORDS_AFTER_RUN.match(passage.masked, run.span.end, passage.span.end) or _WORDS_BEFORE_RUN.search(
            passage.masked, max(start, run.span.start - 80), run.span.start
        )
        ends_a_name = words and passage.masked.endswith(f"{NAME} ", 0, words.start("name"))
        if words and not ends_a_name and not _APPARATUS.search(words["name"]):
            place = Span(*words.span("name"))
            name = place.of(passage.text)
            if place not in reading.owned:  # "5 g of the oil (20 mmol)" has two runs
                found.append(Chemical(name=name, text=name, start=place.start, end=place.end))
            reading.owned[place], reading.extent[place] = run.values | reading.owned.get(place, {}), place
    return found


def _credit_solute(masked: str, reading: Reading, solute: Chemical, carrier: Chemical) -> None:
    """In "dimethylamine in THF (2.9 mL, 5.8 mmol)", the brackets measure the solution of the amine."""
    mine, theirs = reading.owned[solute.span], reading.owned[carrier.span]
    if mine.keys() & {"grams", "millilitres", "millimoles"} or not _CARRIED_IN.fullmatch(
        masked, solute.end, carrier.start
    ):
        return
    is_stock = theirs.keys() & {"millimoles", "molarity", "normality", "equivalents"} and carrier.role == "solvent"
    if is_stock or mine.keys() & {"molarity", "normality", "percent"} or "oil" in carrier.text:
        reading.owned[solute.span], reading.owned[carrier.span] = theirs | mine, {}
        reading.asides.add(carrier.span)
