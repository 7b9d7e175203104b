"""A step as a list of what was done, each with its own materials, temperature and time."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from more_itertools import triplewise
from msgspec.structs import replace

from engine.annotation.annotate import Entry
from engine.annotation.substances import Substance
from engine.annotation.wording import NAME, Wording
from engine.document import Condition, Material, Operation, OperationKind, Participant, Quantities, Reaction
from engine.reaction.conditions import temperatures_and_times
from engine.spans import Span

# From the lexicon's kinds of verb. The others, such as "using" and "prepared", are no operations.
_KINDS: dict[str, OperationKind] = {
    **{"add": "add", "dissolve": "add", "dilute": "add", "stir": "stir", "hold": "stir", "heat": "heat"},
    **{"cool": "cool", "degas": "degas", "convert": "react", "quench": "quench", "evaporate": "concentrate"},
    **{"wash": "wash", "extract": "extract", "filter": "filter", "dry": "dry", "purify": "purify"},
}
_JOINTS = ",", ";", "and", "then", "before", "after", "followed", "whereupon", "while", "until"
_TIMES = {"twice": 2, "thrice": 3}


def _kind(wording: Wording, verb: Span) -> OperationKind | None:
    kind = next((kind for name, kind in _KINDS.items() if wording[name].at(verb.start)), None)
    word = wording.word_after(verb.start)
    if word.startswith("irradiat") and not wording.has("microwave", *wording.sentence_at(verb.start)):
        return "irradiate"
    if word.startswith("distil") and not wording.has("the_solvent", verb.start - 30, verb.end + 25):
        return "concentrate" if wording.word_after(verb.end) == "off" else "purify"
    is_adjective = word.endswith("ing") and wording.after(verb.end, "<mixture>|bath")
    is_manner = word == "cooling" and wording.before(verb.start, "with|under _? -?")
    if word.startswith(("work", "conversion")) or is_adjective or is_manner:
        return None
    if word in ("collected", "separated"):
        return (
            "filter"
            if word == "collected"
            else "extract"
            if wording.has("layer", verb.start - 40, verb.start)
            else None
        )
    leads_on = word in ("allowed", "left") and wording.after(verb.end, "to _? <action>")
    is_condition = word == "reflux" and wording.before(verb.start, "at|to|under _?")
    is_apparatus = wording.after(verb.end, "with a|an _? _? <labware>") or wording.after(verb.end, "<cooler>|<vessel>")
    return None if leads_on or is_condition or is_apparatus else "heat" if word.startswith("warm") else kind


def _clause_start(wording: Wording, earlier: Span, verb: Span) -> int:
    """Where the words of one verb end and those of the next begin."""
    places = wording.outside_brackets(earlier.end, verb.start)
    joints = [place.start for place in places if wording.word_after(place.start) in _JOINTS]
    be = wording.before(verb.start, "<be> <adverb>|_? <adverb>?")
    strong = [at for at in joints if wording.after(at, ", and") or wording.word_after(at) not in (",", "and")]
    if not joints or not be or wording.fills(joints[-1], be.start, "_|, <adverb>?"):
        return joints[-1] if joints else (be or verb).start
    is_plural = wording.word_after(be.start) in ("were", "are")
    if strong and not (is_plural and wording.before(strong[-1], f"{NAME}|<brackets>") and joints[0] < strong[-1]):
        return strong[-1]
    return joints[0] if is_plural else joints[-1]


def _clauses(wording: Wording, sentence: Span) -> Iterator[tuple[OperationKind, Span, Span]]:
    """Each verb's kind, its place and its words."""
    verbs = [verb for verb in wording["action"].within(*sentence) if not wording["brackets"].at(verb.start)]
    found = [(kind, verb) for verb in verbs if not wording["data"].at(verb.start) and (kind := _kind(wording, verb))]
    starts = [sentence.start, *(_clause_start(wording, a[1], b[1]) for a, b in pairwise(found))]
    for (kind, verb), start, end in zip(found, starts, [*starts[1:], sentence.end], strict=False):
        giving = wording["give"].first_from(verb.end)
        yield kind, verb, Span(start, min(end, giving.start) if giving and kind != "add" else end)


def _repeats(wording: Wording, substance: Substance) -> int:
    """Of "3 × 20 mL", "20 mL × 3" and "twice with"."""
    words = wording.between(substance.extent.start - 14, substance.extent.start)
    own = wording.between(*substance.extent)
    for before, word, after in triplewise([*words[-2:], *own, ""]):
        count = next((number for number in (before, after) if number.isdecimal() and len(number) == 1), None)
        if word in ("x", "×") and count:
            return int(count) or 1
    return next((_TIMES[word] for word in words if word in _TIMES), 1)


def _materials(entry: Entry, span: Span, rows: dict[Span, Participant], *, is_work_up: bool) -> Iterator[Material]:
    """In the reaction, the rows of its table; in the work-up, whatever is used."""
    found = {
        row.span: Material(row.name, row.span, row.smiles, row.quantities)
        for row in rows.values()
        if span.holds(row.span)
    }
    for substance in entry.within(span) if is_work_up else ():
        chemical = substance.chemical
        is_used = substance.use == "eluent" or not (substance.is_bystander or substance.cue)
        if is_used and chemical.span not in found and chemical.kind not in ("reference", "class"):
            quantities, repeats = Quantities(**substance.quantities), _repeats(entry.wording, substance)
            found[chemical.span] = Material(chemical.text, chemical.span, chemical.smiles, quantities, repeats)
    return (found[place] for place in sorted(found))


def _split(wording: Wording, operation: Operation, verb: Span) -> Iterator[Operation]:
    """What a verb acts on was put in first: "A and B were stirred", "B was added to a solution of A"."""
    materials, (start, end) = operation.materials, operation.span
    if operation.kind != "add":
        earlier = () if operation.work_up else tuple(found for found in materials if found.span.end <= verb.start)
    else:
        places = (place.start for place in wording.outside_brackets(start, end))
        to = next((at for at in places if wording.word_after(at) in ("to", "into")), end)
        earlier = tuple(m for m in materials if to < m.span.start and (to > verb.start or m.span.start < verb.start))
        earlier = earlier or (
            tuple(m for m in materials if m.span.end <= verb.start) if wording.after(verb.start, "treated") else ()
        )
        earlier = earlier if len(earlier) < len(materials) else ()
    if earlier:
        place = Span(earlier[0].span.start, earlier[-1].span.end)
        yield Operation(kind="add", span=place, materials=earlier, work_up=operation.work_up)
    yield replace(operation, materials=tuple(found for found in materials if found not in earlier))


def _of_sentence(
    entry: Entry, sentence: Span, rows: dict[Span, Participant], asides: list[Span]
) -> Iterator[Operation]:
    wording = entry.wording
    clauses = list(_clauses(wording, sentence))
    if not clauses and entry.phase_at(sentence.start) == "synthesis":  # notes: "SM in THF. 50 °C, 2 h."
        clauses = [("stir", Span(sentence.end, sentence.end), sentence)]
    wait = wording.after(sentence.start, "after a|an|another|about|further|additional* <time>")
    if wait and clauses and clauses[0][0] not in ("stir", "heat") and wait.end < clauses[0][1].start:
        wait = wording.after(wait.end, "at <temperature>") or wait
        kind, verb, words = clauses[0]
        waited = Span(sentence.start, wait.end)
        clauses[:1] = [("stir", waited, waited), (kind, verb, Span(wording.next_start(wait.end), words.end))]
    for kind, verb, words in clauses:
        is_work_up = entry.phase_at(min(verb.start, sentence.end - 1)) == "work_up"
        stated = temperatures_and_times(wording, words, asides)
        temperatures, times = ([c for c in stated if (c.kind == "temperature") == flag] for flag in (True, False))
        materials = tuple(_materials(entry, words, rows, is_work_up=is_work_up))
        for index in range(max(1, len(times))):  # "at 0 °C for 1 h and at 25 °C for 2 h"
            shown: list[Condition | None] = [*temperatures] if len(times) > 1 else [*temperatures[:1]]
            operation = Operation(
                kind=kind,
                span=words,
                materials=() if index else materials,
                temperature=shown[min(index, len(shown) - 1)] if shown else None,
                time=times[index] if times else None,
                work_up=is_work_up,
            )
            for part in _split(wording, operation, verb):
                yield from [part] if verb.start < verb.end or part.materials or part.temperature or part.time else []


def _merged(operations: Iterator[Operation]) -> Iterator[Operation]:
    """Two verbs may tell of one thing: "purified by chromatography", "quenched by adding water"."""
    last = None
    for operation in operations:
        if last and 0 <= operation.span.start - last.span.end < 3 and _is_one(last, operation):
            last = replace(
                last,
                span=Span(last.span.start, operation.span.end),
                materials=last.materials + operation.materials,
                temperature=last.temperature or operation.temperature,
                time=last.time or operation.time,
            )
            continue
        yield from [last] if last else []
        last = operation
    yield from [last] if last else []


def _is_one(first: Operation, second: Operation) -> bool:
    is_bare = not (first.materials or first.time)
    if first.kind == second.kind:
        return first.kind in ("purify", "concentrate", "filter") or (
            is_bare and not (first.temperature and second.temperature)
        )
    return is_bare and (first.kind, second.kind) == ("quench", "add")


def find_operations(entry: Entry, step: Span, rows: Sequence[Participant], asides: list[Span]) -> list[Operation]:
    inputs = {row.span: row for row in rows if row.role != "product" and not row.inherited}
    sentences = (
        Span(max(s.start, step.start), min(s.end, step.end)) for s in entry.wording.sentences.overlapping(step)
    )
    told = (s for s in sentences if entry.phase_at(s.end - 1) != "heading")
    operations = _merged(found for sentence in told for found in _of_sentence(entry, sentence, inputs, asides))
    return [found for found in operations if found.kind != "add" or found.materials or found.temperature or found.time]


def inherited_operations(own: list[Operation], rows: Sequence[Participant], source: Reaction) -> list[Operation]:
    """The source's operations with this step's materials in them, and then whatever else the step says."""
    theirs = {row.span for row in source.participants}
    taken = {row.span: row for row in rows if row.inherited}
    added = [material for operation in own if not operation.work_up for material in operation.materials]
    own = [replace(found, materials=found.materials if found.work_up else ()) for found in own]
    own = [found for found in own if found.work_up or found.temperature or found.time]
    has = {
        "temperature": any(o.temperature for o in own if not o.work_up),
        "time": any(o.time for o in own if not o.work_up),
    }
    operations = []
    for operation in source.operations:
        materials = []
        for material in operation.materials:
            if row := taken.get(material.span):
                materials.append(Material(row.name, row.span, row.smiles, row.quantities))
            elif material.span in theirs:
                materials, added = [*materials, *added], []
            else:
                materials.append(material if source.template else replace(material, quantities=Quantities()))
        replaced = {kind: None for kind, is_stated in has.items() if is_stated and not operation.work_up}
        is_repeated = operation.kind == "purify" and any(found.kind == "purify" for found in own)
        if (materials or operation.kind != "add") and not is_repeated:
            operations.append(replace(operation, materials=tuple(materials), inherited=True, **replaced))
    first = [Operation(kind="add", span=added[0].span, materials=tuple(added))] if added else []
    cut = next((index for index, found in enumerate(operations) if found.work_up), len(operations))
    run, finish = ([found for found in own if found.work_up == flag] for flag in (False, True))
    return [*first, *operations[:cut], *run, *operations[cut:], *finish]
