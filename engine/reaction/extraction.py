"""What the text of each step says by itself, before it inherits anything."""

from collections.abc import Iterator

from engine.annotation.annotate import Entry
from engine.annotation.citations import find_citation
from engine.annotation.grades import is_diluted
from engine.annotation.substances import Substance
from engine.annotation.templates import series_in
from engine.document import Participant
from engine.reaction.amounts import complete
from engine.reaction.analogue_tables import read_table_row
from engine.reaction.carried import with_carried
from engine.reaction.conditions import find_conditions
from engine.reaction.edits import RowEdits
from engine.reaction.evidence import is_a_reaction
from engine.reaction.outcomes import with_outcomes
from engine.reaction.readings import Reading
from engine.reaction.rows import read_rows
from engine.reaction.steps import Step, find_steps
from engine.reaction.surroundings import INERT_GASES
from engine.spans import Span


def _is_input(entry: Entry, substance: Substance) -> bool:
    if substance.is_linked_in is not None:
        return substance.is_linked_in
    if substance.is_bystander or substance.cue:
        return False
    if substance.use == "internal_standard":
        return True
    if not entry.is_prose and entry.phase_at(substance.chemical.start) != "synthesis":
        return False
    is_combined = "reaction_associated" in substance.feeds and "work_up" not in substance.feeds
    is_weighed_in = substance.is_counted or (substance.has("grams") and substance.chemical.role == "drying_agent")
    return substance.chemical.role not in ("work_up", "drying_agent", "support") or is_combined or is_weighed_in


def _is_blanket(substance: Substance) -> bool:
    return substance.chemical.smiles in INERT_GASES or substance.chemical.text.lower() == "air"


def _is_an_isolation(entry: Entry, step: Step) -> bool:
    """A natural product is taken from an extract; nothing reacts to give it."""
    is_counted = any(found.is_counted for found in entry.within(step.span))
    return not is_counted and entry.wording.has("isolation", *step.span) and not entry.wording.has("react", *step.span)


def _has_failed(entry: Entry, step: Step, rows: list[Participant]) -> bool:
    """Whatever was weighed or characterised after the failure was made by a second attempt."""
    failures = entry.wording["failure"].within(*step.span)
    if not failures:
        return False
    results = [q for row in rows if row.role == "product" for q in (row.quantities.grams, row.quantities.percent) if q]
    is_obtained = any(not found.is_bystander and found.start > failures[-1].end for found in step.obtained)
    return not (results or is_obtained or entry.wording.has("nucleus", failures[-1].end, step.end))


def _reading(entry: Entry, step: Step, previous: Reading | None, edits: RowEdits) -> Reading | None:
    wording = entry.wording
    put_in = [found for found in entry.within(step.span) if _is_input(entry, found) and found not in step.named]
    brackets = [Span(substance.end, substance.extent.end) for substance in put_in]
    citation = find_citation(wording, step.span, brackets + ([entry.template_title] if entry.template_title else []))
    put_in = [found for found in put_in if not (citation and citation.compound and found.span.overlaps(citation.span))]
    series = series_in(wording.text, entry.template_title) if entry.template_title else set()
    put_in = [found for found in put_in if found.quantities or series.isdisjoint(found.labels)]
    put_in = [] if _is_an_isolation(entry, step) else put_in
    rows = read_rows(entry, step, [found for found in put_in if not _is_blanket(found)])
    failed = _has_failed(entry, step, rows)
    rows = [row for row in rows if not (failed and row.role == "product")]
    reading = Reading(entry, step.span, rows, citation=citation, failed=failed, asides=brackets)
    if entry.template_title and step.start == entry.start:
        # "Synthesis of 13 and 14" may as well head the making of those very two.
        is_weighed = any(row.quantities.grams for row in reading.products)
        reading.template = not is_weighed or wording.has("template_title", *entry.template_title)
    if not is_a_reaction(reading):
        return None
    diluted = {
        found.chemical.span for found in put_in if found.has("grams", "millilitres") and is_diluted(wording, found)
    }
    inputs = [row for row in with_carried(reading, previous) if row.role != "product"]
    products = with_outcomes(entry, step.span, reading.products, [found.extent for found in put_in])
    rows = [complete(edits.apply(row), is_diluted=row.span in diluted) for row in (*inputs, *products)]
    was_run = citation or any(row.role != "product" for row in rows)
    reading.rows, reading.conditions = rows, find_conditions(entry, step.span, brackets) if was_run else []
    return reading


def _steps(entry: Entry) -> Iterator[Step]:
    """Prose tells of a reaction within one sentence."""
    if not entry.is_prose:
        yield from find_steps(entry, entry.span)
        return
    for sentence in entry.wording.sentences.within(*entry.span):
        if entry.wording.has("give", *sentence) or entry.wording.has("made", *sentence):
            yield from find_steps(entry, Span(sentence.start, min(sentence.end, entry.end)))


def read_steps(entries: list[Entry], edits: RowEdits) -> Iterator[Reading]:
    previous = None
    for entry in entries:
        if row := entry.wording["table_row"].at(entry.start):
            for tabled in read_table_row(entry, row):
                tabled.rows = [
                    found if (own := edits.apply(found)) is found else complete(own, is_diluted=False)
                    for found in tabled.rows
                ]
                yield tabled
            continue
        for step in _steps(entry):
            if reading := _reading(entry, step, previous, edits):
                yield reading
            previous = previous if entry.is_prose or (step.start == entry.start and not reading) else reading
