"""The data of each entry, and the reaction and compound that it belongs to."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from engine.annotation.annotate import Entry
from engine.characterisation.discussed_shifts import find_discussed
from engine.characterisation.measurements import find_measurements
from engine.characterisation.nmr import find_spectra
from engine.document import Compound, Measurement, Participant, Reaction, Spectrum
from engine.spans import Span, SpanIndex

Record = Spectrum | Measurement


class DataSet(NamedTuple):
    """What is reported of one compound. `product` is None where the text leaves it unclear which that is."""

    entry: Entry
    records: list[Record]
    reaction: int | None
    product: Participant | None

    @property
    def spectra(self) -> list[Spectrum]:
        return [record for record in self.records if isinstance(record, Spectrum)]

    @property
    def measurements(self) -> list[Measurement]:
        return [record for record in self.records if isinstance(record, Measurement)]


def _records(entry: Entry) -> list[Record]:
    wording = entry.wording
    if wording["table_row"].at(entry.start):
        return []
    spectra = list(find_spectra(wording, entry.span))
    measurements = find_measurements(wording, entry.span, [spectrum.span for spectrum in spectra])
    return sorted(
        [*spectra, *find_discussed(wording, entry.span, spectra), *measurements], key=lambda found: found.span
    )


def _repeats(record: Record, earlier: list[Record]) -> bool:
    """A second proton spectrum in the same solvent, or a second melting point, is another compound's."""
    if isinstance(record, Spectrum):
        alike = (found for found in earlier if isinstance(found, Spectrum) and found.nucleus == record.nucleus == "1H")
        return any(found.solvent == record.solvent or not record.solvent for found in alike)
    return record.kind in ("melting_point", "rotation") and any(
        getattr(found, "kind", "") == record.kind for found in earlier
    )


def _mentions(entry: Entry, reaction: Reaction) -> list[tuple[int, Participant | None]]:
    """Each place from which data would be about one of the products, or about something else that was obtained."""
    products = reaction.playing("product")
    found: list[tuple[int, Participant | None]] = []
    for substance in entry.within(reaction.span):
        chemical, labels = substance.chemical, set(substance.labels)
        own = [row for row in products if row.span == chemical.span or labels.intersection(row.labels)]
        own = own or [row for row in products if row.smiles and row.smiles == chemical.smiles]
        if own and (substance.cue or len(products) > 1):
            found.append((substance.start, own[0]))
        elif substance.cue == "obtained":
            found.append((substance.start, products[0] if len(products) == 1 else None))
    return found


def _sets(entry: Entry, records: list[Record], index: int | None, reaction: Reaction | None) -> Iterator[DataSet]:
    products = reaction.playing("product") if reaction else []
    mentions = _mentions(entry, reaction) if reaction else []
    obtained = (
        next((found.start for found in entry.within(reaction.span) if found.cue == "obtained"), 0) if reaction else 0
    )
    current, last_mention = None, None
    for record in records:
        earlier = [mention for mention in mentions if mention[0] < record.span.start]
        mention = earlier[-1] if earlier else None
        product = mention[1] if mention else products[0] if len(products) == 1 else None
        # "A and B" are named together, so what follows may be about either.
        is_unclear = len(products) > 1 and len(earlier) > 1 and not current and earlier[-1][1] is not earlier[-2][1]
        is_early = record.span.start < obtained and not entry.wording.sentence_at(obtained).holds(record.span)
        is_repeat = current is not None and _repeats(record, current.records)
        if is_unclear or is_early or (is_repeat and (mention == last_mention or len(products) == 1)):
            product = None
        elif current and mention == last_mention:
            product = current.product
        if current is None or is_repeat or product is not current.product:
            yield from [current] if current else []
            current = DataSet(entry, [], index, product)
        current.records.append(replace(record, reaction=index))
        last_mention = mention
    yield from [current] if current else []


def find_data(entries: Sequence[Entry], reactions: Sequence[Reaction]) -> list[DataSet]:
    numbers = {reaction.span: index for index, reaction in enumerate(reactions)}
    steps = SpanIndex[Span](numbers)
    found: list[DataSet] = []
    for entry in entries:
        by_step: dict[Span | None, list[Record]] = {}
        for record in _records(entry):
            by_step.setdefault(steps.at(record.span.start), []).append(record)
        for step, records in by_step.items():
            index = numbers[step] if step else None
            found += _sets(entry, records, index, None if index is None else reactions[index])
    return found


def with_compounds(data: Sequence[DataSet], compounds: Sequence[Compound]) -> Iterator[Record]:
    """Every record, with the number of its compound where that is known."""
    made = {
        (index, name): number
        for number, found in enumerate(compounds)
        for index in found.made_in
        for name in found.names
    }
    for found in data:
        name = " ".join(found.product.name.split()) if found.product else ""
        number = None if found.reaction is None else made.get((found.reaction, name))
        yield from (replace(record, compound=number) for record in found.records)
