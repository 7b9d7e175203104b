"""From a document's entries to its reactions, one for each step."""

from collections.abc import Iterator, Sequence

from engine.annotation.annotate import Entry
from engine.document import Condition, Part, Participant, Reaction
from engine.reaction.atom_balance import account_for
from engine.reaction.compounds import identity
from engine.reaction.edits import NO_EDITS, RowEdits
from engine.reaction.extraction import read_steps
from engine.reaction.inheritance import inherited_conditions, inherited_rows
from engine.reaction.operations import find_operations, inherited_operations
from engine.reaction.readings import Reading
from engine.reaction.sources import Sources
from engine.reaction.stoichiometry import balance


def _structures(rows: list[Participant], *roles: Part) -> tuple[str, ...]:
    return tuple(dict.fromkeys(row.smiles for row in rows if row.smiles and row.role in roles))


def _reaction(reading: Reading, source: Reaction | None, edits: RowEdits) -> Reaction:
    rows, incomplete = account_for(inherited_rows(reading, source) if source else reading.rows)
    rows, computed_yield, gaps = balance(list(map(edits.with_role, rows)), is_incomplete=bool(incomplete))
    operations = [] if reading.prose else find_operations(reading.entry, reading.span, rows, reading.asides)
    if source and any(row.inherited for row in rows):
        operations = inherited_operations(operations, rows, source)
    conditions = inherited_conditions(reading.conditions, source) if source else list(reading.conditions)
    if citation := reading.citation:
        conditions.append(Condition("elsewhere", citation.span.of(reading.entry.wording.text), citation.span))
    return Reaction(
        reactants=_structures(rows, "reactant"),
        agents=tuple(dict.fromkeys(row.smiles for row in rows if row.smiles and row.is_agent)),
        products=_structures(rows, "product"),
        span=reading.span,
        participants=tuple(rows),
        conditions=tuple(conditions),
        computed_yield=computed_yield,
        template=reading.template and not any(row.smiles for row in reading.products),
        follows=source.span if source else None,
        work_up=(*(source.work_up[:1] if source else ()), *reading.work_up),
        failed=reading.failed,
        prose=reading.prose,
        operations=tuple(operations),
        gaps=() if reading.prose else gaps,
        incomplete=None if reading.prose else incomplete,
    )


def find_reactions(entries: list[Entry], edits: RowEdits = NO_EDITS) -> Iterator[Reaction]:
    readings = list(read_steps(entries, edits))
    sources = Sources(entries, readings)
    done: dict[Reading, Reaction] = {}
    for reading in readings:
        source = sources.of(reading)
        # A source further on has not inherited yet, which also keeps two steps from following each other for ever.
        followed = (done.get(source) or _reaction(source, None, edits)) if source else None
        done[reading] = _reaction(reading, followed, edits)
        yield done[reading]


def apart_from_retellings(reactions: Sequence[Reaction]) -> tuple[tuple[Reaction, ...], tuple[Reaction, ...]]:
    """The reactions, and apart from them the prose that tells of a compound that another of them makes."""

    def made(reaction: Reaction) -> set[str]:
        return {key for row in reaction.playing("product") for key in (identity(row), *row.labels) if key}

    known = {key for reaction in reactions if not reaction.prose for key in made(reaction)}
    kept: list[Reaction] = []
    retold: list[Reaction] = []
    for reaction in reactions:
        (retold if reaction.prose and made(reaction) & known else kept).append(reaction)
        known |= made(reaction)
    return tuple(kept), tuple(retold)
