"""A whole document at a glance: its linear sequences, its series, its compounds and its outline."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.document import UNNAMED, Compound, Document, Participant, Reaction
from engine.reaction.compounds import identity
from engine.spans import Span

_FEWEST_IN_A_SERIES = 2
_POSSIBLE_YIELD = 102


class Step(NamedTuple):
    reaction: Reaction
    product: Participant | None  # the one that goes on, where there are several


class Chain(NamedTuple):
    """Each step's product is the next one's main reactant."""

    start: Participant | None
    steps: tuple[Step, ...]


class Series(NamedTuple):
    procedure: Reaction
    members: tuple[Reaction, ...]


class Made(NamedTuple):
    compound: Compound
    step: Step | None  # its first making


def yield_of(step: Step) -> float | None:
    """The stated one, or else the computed."""
    if step.product and step.product.quantities.percent:
        return step.product.quantities.percent.value
    computed = step.reaction.computed_yield
    is_its_own = step.product in step.reaction.playing("product")[:1]
    return computed if computed and computed < _POSSIBLE_YIELD and is_its_own else None


def overall_yield(steps: Sequence[Step]) -> float | None:
    """None where a step has no yield and no later one covers it, or a yield covers steps before the first."""
    total, remaining = 100.0, list(steps)
    while remaining:
        step = remaining.pop()
        if (percent := yield_of(step)) is None:
            return None
        total *= percent / 100
        covered = next((o.steps for o in (step.product.outcomes if step.product else ()) if o.steps is not None), 1)
        if covered == 0 or covered - 1 > len(remaining):
            return None
        del remaining[len(remaining) - covered + 1 :]
    return total


def _handed_on(making: Reaction, use: Reaction) -> Participant | None:
    wanted = set(map(identity, use.playing("reactant"))) - {None}
    return next((row for row in making.playing("product") if identity(row) in wanted), None)


def _main_sources(document: Document) -> dict[int, tuple[int, Participant]]:
    """For each reaction, the one that makes the heaviest of its reactants."""
    sources: dict[int, list[tuple[int, Participant]]] = defaultdict(list)
    for making, use in (link for route in document.routes for link in route.links):
        if product := _handed_on(document.reactions[making], document.reactions[use]):
            sources[use].append((making, product))
    return {use: max(found, key=lambda pair: pair[1].molecular_weight or 0) for use, found in sources.items()}


def find_series(document: Document) -> list[Series]:
    by_span, members = {reaction.span: reaction for reaction in document.reactions}, defaultdict(list)
    for reaction in document.reactions:
        if reaction.follows in by_span and by_span[reaction.follows].template and not reaction.template:
            members[reaction.follows].append(reaction)
    return [
        Series(by_span[span], tuple(own)) for span, own in members.items() if span and len(own) >= _FEWEST_IN_A_SERIES
    ]


def find_chains(document: Document) -> list[Chain]:
    """The longest first, then the branches that leave them. A series' members appear only if they are taken further."""
    reactions, sources = document.reactions, _main_sources(document)
    in_series = {member.span for series in find_series(document) for member in series.members}
    drawn: set[int] = set()

    def back_from(index: int) -> list[int]:
        path = {index: None}
        while index in sources and (index := sources[index][0]) not in path and index not in drawn:
            path[index] = None
        return list(path)[::-1]

    ends = [
        index
        for index, reaction in enumerate(reactions)
        if reaction.span not in in_series
        and not (reaction.template or reaction.prose)
        and any(row.role != "product" for row in reaction.participants)
    ]
    chains = []
    for end in sorted(ends, key=lambda index: -len(back_from(index))):
        if end not in drawn:
            path = back_from(end)
            drawn.update(path)
            products = [*(sources[index][1] for index in path[1:]), next(iter(reactions[end].playing("product")), None)]
            steps = tuple(map(Step, (reactions[index] for index in path), products))
            reactants = steps[0].reaction.playing("reactant")
            main = max(reactants, key=lambda row: (row.limiting, row.molecular_weight or 0), default=None)
            chains.append(Chain(sources[path[0]][1] if path[0] in sources else main, steps))
    return chains


def _is_it(row: Participant, compound: Compound) -> bool:
    return row.smiles == compound.smiles and " ".join(row.name.split()) in compound.names


def find_made(document: Document) -> Iterator[Made]:
    """The compounds that are made or labelled; not the reagents."""
    for compound in document.compounds:
        if compound.made_in:
            reaction = document.reactions[compound.made_in[0]]
            product = next((row for row in reaction.playing("product") if _is_it(row, compound)), None)
            yield Made(compound, Step(reaction, product))
        elif compound.labels:
            yield Made(compound, None)


def title_of(row: Participant) -> str:
    """Its label and its name."""
    name = " ".join(row.name.split())
    return name if not row.labels or name.endswith(row.labels[0]) else f"{row.labels[0]} · {name}"


def outline(document: Document, parts: Sequence[Span]) -> list[str | None]:
    """For each part, what it makes; None where it makes nothing with a name."""
    titles: list[str | None] = []
    reactions = iter(document.reactions)
    reaction = next(reactions, None)
    for part in parts:
        made = []
        while reaction and reaction.span.start < part.end:
            rows = () if reaction.template or reaction.prose else reaction.playing("product")
            made += [row for row in rows if row.name != UNNAMED]
            reaction = next(reactions, None)
        titles.append(title_of(made[-1]) + f" (and {len(made) - 1} more)" * (len(made) > 1) if made else None)
    return titles
