"""Which substance each mass, volume, amount and strength belongs to."""

from collections import deque
from collections.abc import Iterable, Sequence
from itertools import pairwise

from engine.annotation.measures import comma_style
from engine.annotation.substances import Run, Substance
from engine.annotation.wording import ALIAS, NAME, Wording
from engine.document import Quantity
from engine.spans import Span

_WITHIN_RUN = "<run_filler>|.|,|;|:|=|(|)|[|]|~|/|<bar>*"
_TO_BRACKETS = f"<supplied_as>|{ALIAS}|,|<number>|a|b|c|d|e|f*"
_SOURCE = f",? (? <source> <source_word>|<cited>|<number>|{ALIAS}|.|-|a|b|c|d|e|f*"
_AMOUNT_OF = f"<amount> .|)* of? <qualifier>? {NAME}"


def find_runs(wording: Wording, span: Span) -> list[Run]:
    amounts = wording["amount"].within(*span)
    style = comma_style(amounts)
    runs: list[Run] = []
    for amount in amounts:
        if not (quantity := amount.quantity(commas_are_decimal=style)):
            continue
        if not runs or amount.field in runs[-1].values or not _continues(wording, runs[-1].span, amount.span):
            runs.append(Run(amount.span))
        runs[-1].span = Span(runs[-1].start, amount.end)
        runs[-1].values[amount.field] = quantity
    return runs


def _continues(wording: Wording, run: Span, place: Span) -> bool:
    # "(2 g) in 10 mL of" starts on another chemical, where "(2 g) in 80% yield" does not.
    if place.start - run.end > 40 or not wording.fills(run.end, place.start, _WITHIN_RUN):
        return False
    return "in" not in wording.between(run.end, place.start) or wording.has("yield", run.end, place.end + 12)


def _end_of_brackets(wording: Wording, substance: Substance) -> int:
    inner = wording["brackets"].within(*substance.span)
    position = max(name.end for name in substance.names if not any(pair.holds(name.span) for pair in inner))
    if wording["brackets"].at(substance.start) == (substance.start - 1, position + 1):  # "(22) (1 g)"
        position += bool(wording.after(position + 1, "<brackets>"))
    for _ in range(4):
        source = wording.after(position, f"{_SOURCE} <brackets>")
        found = source or wording.after(position, f"{_TO_BRACKETS} <brackets>")
        if not found or wording.after(found.end, f"of _? {NAME}"):
            break
        if source and "%" in source.of(wording.text):  # "as in Example 8 (20 mg, 10%)" is a result
            break
        position = found.end
    return max(position, substance.end)


def _end_of_measures(wording: Wording, substance: Substance, runs: dict[int, Run]) -> int:
    """Where the brackets after a name end, or the amounts that some write bare: "phenol 5.5 g (58 mmol) was"."""
    end = _end_of_brackets(wording, substance)
    in_table = wording.text.startswith(" | ", end)
    run = runs.get(end + 1 + 2 * in_table) if wording.text.startswith(" ", end) else None
    if run is None or wording.after(_past_brackets(wording, run), ".|)* of"):
        return end
    if wording.after(run.end, f".|)* _? .? {NAME}") and not wording.after(run.end, ".|)* <phrase_end>"):
        return end
    return _past_brackets(wording, run)


def _past_brackets(wording: Wording, run: Run) -> int:
    brackets = wording["brackets"].at(run.end)
    return brackets.end if brackets and brackets.start > run.start else run.end


def _leads_to(wording: Wording, end: int, name: int) -> bool:
    """Whether a quantity that ends here measures the name after it: "g (0.1 mol) of dry"."""
    brackets = wording["brackets"].at(end)
    places = wording.outside_brackets(brackets.end if brackets and brackets.end <= name else end, name)
    words = [place.of(wording.text).lower() for place in places]
    if "\n" in words:
        return False
    if wording.sentence_at(name).start > end and wording.text[wording.sentence_at(name).start].isalpha():
        return wording.text[name : name + 2].isupper() and not any(word.isalpha() for word in words)
    for place, word in zip(places, words, strict=True):
        joins_adjectives = word in ("and", ",") and wording.before(place.start, "<qualifier>")
        joins_adjectives = joins_adjectives or (
            word == "," and wording.before(place.start, "of _ _?") and wording.after(place.end, "_")
        )
        ends_phrase = word in ",;:(" or wording["phrase_end"].at(place.start) or wording.word_after(place.start) == NAME
        if ends_phrase and not joins_adjectives:
            return False
    return sum(word.isalpha() for word in words) <= 8


def _merged(runs: Iterable[Run]) -> dict[str, Quantity]:
    values: dict[str, Quantity] = {}
    for run in runs:
        values = run.values | values
    return values


def _split_at(runs: list[Run], positions: list[int]) -> deque[Run]:
    """Parts runs where a substance's brackets close: "A (1 g), 2 mL of B"."""
    parted: deque[Run] = deque()
    for run in runs:
        cut = next((position for position in positions if run.start < position < run.end), run.end)
        for is_before in (True, False):
            values = {name: q for name, q in run.values.items() if q.span and (q.span.start < cut) == is_before}
            if places := [q.span for q in values.values() if q.span]:
                parted.append(Run(Span(places[0].start, places[-1].end), values))
    return parted


def _recipe_start(wording: Wording, substance: Substance) -> int:
    """Where its brackets begin to say how it was made. The amounts after that are not its own."""
    start, end = substance.end, substance.extent.end
    for word in wording["phrase_end"].within(start, end):
        if wording.after(word.start, "from") or (
            wording.after(word.start, "by") and wording.word_after(word.end).endswith("ing")
        ):
            amounts = wording["amount"].within(word.end, min(end, word.end + 70))
            if any(wording.after(a.start, _AMOUNT_OF) or wording.before(a.start, f"{NAME} (") for a in amounts):
                return word.start
    return end


def assign_quantities(wording: Wording, span: Span, substances: Sequence[Substance]) -> list[Run]:
    """Fills in each substance's extent and quantities, and gives the runs that belong to none."""
    found = find_runs(wording, span)
    run_at, reach = {run.start: run for run in found}, span.start
    for substance in substances:
        substance.is_aside = substance.start < reach
        if not substance.is_aside:
            reach = min(span.end, _end_of_measures(wording, substance, run_at))
            substance.extent = Span(substance.start, reach)
    runs, loose = _split_at(found, [substance.extent.end for substance in substances]), []
    owners = [substance for substance in substances if not substance.is_aside]
    for substance in owners:
        (start, end), own = substance.extent, substance.runs
        while runs and runs[0].start < start:
            loose.append(runs.popleft())
        while loose and start - loose[-1].end < 120:
            run = loose[-1]
            if run.values.keys() & _merged(own).keys() or not _leads_to(wording, run.end, start):
                break
            if end > substance.end and wording.before(run.start, "solution ("):
                break
            own.append(loose.pop())
            start = run.start
        recipe = _recipe_start(wording, substance)
        while runs and runs[0].start < end:
            if (run := runs.popleft()).start < recipe:
                own.append(run)
        substance.quantities, substance.extent = _merged(own), Span(start, end)
    for first, second in pairwise(owners):
        _credit_solute(wording, first, second)
        are_solvents = first.chemical.role == second.chemical.role == "solvent"
        if are_solvents and wording.text[first.end : second.start] in ("/", ":", "-"):
            # The volume of "methanol/water (4:1, 50 mL)" is neither one's.
            first.quantities, second.quantities = {}, {}
    return [*loose, *runs]


def _credit_solute(wording: Wording, solute: Substance, carrier: Substance) -> None:
    """In "dimethylamine in THF (2.9 mL, 5.8 mmol)", the brackets measure the solution of the amine."""
    carried_in = f"{ALIAS}|,|solution|as|a|an|<amount>|<brackets>* in _? _?"
    if solute.has("grams", "millilitres", "millimoles") or not wording.fills(
        solute.names[0].end, carrier.start, carried_in
    ):
        return
    is_stock = carrier.has("millimoles", "molarity", "normality", "equivalents") and carrier.chemical.role == "solvent"
    if is_stock or solute.has("molarity", "normality", "percent") or "oil" in carrier.chemical.text:
        solute.quantities, carrier.quantities = carrier.quantities | solute.quantities, {}
        carrier.is_aside = True
