"""Which substance each mass, volume, amount and strength belongs to."""

from collections import deque
from collections.abc import Iterable, Sequence
from itertools import groupby

from engine.annotation.measures import comma_style
from engine.annotation.substances import Run, Substance
from engine.annotation.wording import ALIAS, NAME, Wording
from engine.document import Quantity
from engine.spans import Span

_WITHIN_RUN = "<run_filler>|.|,|;|:|=|(|)|[|]|~|/|<bar>*"
_TO_BRACKETS = f"<supplied_as>|{ALIAS}|,|<number>|a|b|c|d|e|f*"
_SOURCE = f",? (? <source> <source_word>|<cited>|<number>|{ALIAS}|.|-|a|b|c|d|e|f*"
_TELLS = "narrative", "action", "give", "data_opening", "yield", "form", "table_row", "temperature", "time"
_AMOUNT_OF = f"<amount> .|)* of? <qualifier>? {NAME}"


def find_runs(wording: Wording, span: Span) -> list[Run]:
    amounts = wording["amount"].within(*span)
    style = comma_style(amounts)
    runs: list[Run] = []
    for amount in amounts:
        if not (quantity := amount.quantity(commas_are_decimal=style)):
            continue
        field = _percent_field(wording, amount.span) if amount.field == "percent" else amount.field
        if field is None:
            continue
        goes_on = bool(runs) and _continues(wording, runs[-1].span, amount.span)
        if goes_on and field == "percent" and (earlier := runs[-1].values.get(field)) and earlier.span:
            # Of two percentages, the one by weight is an assay: "98.9 wt%, 85% yield".
            if "w" in earlier.span.of(wording.text):
                runs[-1].values["purity"] = runs[-1].values.pop(field)
            elif "w" in amount.span.of(wording.text):
                field = "purity"
        if not goes_on or field in runs[-1].values:
            runs.append(Run(amount.span))
        runs[-1].span = Span(runs[-1].start, amount.end)
        runs[-1].values[field] = quantity
    return runs


def _percent_field(wording: Wording, place: Span) -> str | None:
    """None for a selectivity, which says nothing of how much there is."""
    if wording.after(place.end, "<yield>") or wording.after(place.end, "<yield_basis>|overall* <yield>"):
        return "percent"
    if wording.after(place.end, "<ee>|<de>") or wording.before(place.start, "$|(|,|; <ee>|<de> =|:|>*"):
        return None
    is_assay = wording.after(place.end, "<hplc>|<gc>? <assay>") or (
        wording.before(place.start, "<assay> <brackets>? by? <hplc>|<gc>? of|was|is|=|:|>|≥*")
        and not wording.before(place.start, "% <hplc>|<gc>? <assay>")
    )
    return "purity" if is_assay else "percent"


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
        if not found and position == substance.end and (late := wording.after(position, "<be> added <brackets>")):
            found = None if wording.has("time", *late) or not wording.has("amount", *late) else late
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
        opening = wording.text[name : name + 2]
        return opening.isalpha() and opening.isupper() and not brackets and not any(map(str.isalpha, words))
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


def _is_a_result(wording: Wording, substance: Substance, run: Run) -> bool:
    """The brackets in "from ethanol (146 mg, 73%)" and "as its formate salt (124 mg)" weigh the product."""
    if substance.chemical.role == "solvent" and "percent" in run.values and "millilitres" not in run.values:
        is_taken_from = wording.before(substance.start, f"from|with|in <qualifier>? {NAME}|/|-|:|and*")
        return bool(is_taken_from and wording.has("work_up", *wording.sentence_at(run.start))) and "grams" in run.values
    is_salt = wording.after(substance.end, "salt") or wording["salt_word"].at(substance.end - 1)
    return bool(is_salt and wording.before(substance.start, "as a|an|the|its|their _? -?"))


def _without_listed(wording: Wording, substances: Sequence[Substance], runs: list[Run]) -> list[Run]:
    """A line of a list or a table that tells of nothing being done gives all its numbers to its one substance."""
    text = wording.text
    taken: set[Run] = set()
    for start, group in groupby(substances, key=lambda found: text.rfind("\n", max(0, found.start - 200), found.start)):
        first, *others = group
        end = text.find("\n", first.end, first.end + 200)
        if end < 0 or (start < 0 and first.start > 200):
            continue
        own = [run for run in runs if start < run.start < end]
        is_alone = all(other.is_aside or wording.before(other.start, "in") for other in others)
        if not own or not is_alone or any(wording.has(kind, start + 1, end) for kind in _TELLS):
            continue
        if (
            any(other.end < run.start for other in others if not other.is_aside for run in own)
            and text[start + 1] != "|"
        ):
            continue
        first.runs, first.quantities, first.extent = own, _merged(own), Span(min(first.start, own[0].start), end)
        taken.update(own)
        for other in others:
            other.is_aside = True
    return [run for run in runs if run not in taken]


def assign_quantities(wording: Wording, span: Span, substances: Sequence[Substance]) -> list[Run]:
    """Fills in each substance's extent and quantities, and gives the runs that belong to none."""
    found = find_runs(wording, span)
    run_at, reach = {run.start: run for run in found}, span.start
    for substance in substances:
        substance.is_aside = substance.start < reach
        if not substance.is_aside:
            reach = min(span.end, _end_of_measures(wording, substance, run_at))
            substance.extent = Span(substance.start, reach)
    found = _without_listed(wording, substances, found)
    runs, loose = _split_at(found, [substance.extent.end for substance in substances]), []
    for substance in [found for found in substances if not (found.is_aside or found.runs)]:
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
            if _is_a_result(wording, substance, run := runs.popleft()):
                loose.append(run)
            elif run.start < recipe:
                own.append(run)
        substance.quantities, substance.extent = _merged(own), Span(start, end)
    return [*loose, *runs]
