"""Fills out a step from the procedure that it follows. What the step itself states wins."""

import math
from collections.abc import Sequence

from msgspec.structs import asdict, replace

from engine.annotation.results import is_replaced
from engine.annotation.wording import ALIAS, Wording
from engine.chemistry.profiles import environments, same_compound
from engine.document import Condition, Part, Participant, Quantities, Reaction
from engine.linking.linker import known_name
from engine.reaction.amounts import complete
from engine.reaction.readings import Reading
from engine.reaction.roles import is_built_in, is_left_out
from engine.reaction.substitution import is_derivative, is_untouched, likeliest_choice, paired, replaced_by_balance
from engine.spans import Span

_SCALE_FREE = ("equivalents", "molarity", "normality", "percent", "density", "volumes", "weights", "share")
_OF_A_PLACEHOLDER = ("equivalents", "millimoles")
_SAME_SCALE = 0.06


def _is_same(one: Participant, other: Participant) -> bool:
    if one.smiles and other.smiles:
        return one.smiles == other.smiles or (one.role == "reactant" and same_compound(one.smiles, other.smiles))
    return one.name.lower() == other.name.lower() or bool(set(one.labels) & set(other.labels))


def _is_choice(wording: Wording, row: Participant) -> bool:
    """Either of "5a or 5b"."""
    return bool(wording.before(row.span.start, "or _?") or wording.after(row.span.end, f"{ALIAS}|<brackets>* or"))


def _is_placeholder(wording: Wording, row: Participant) -> bool:
    return not row.smiles or _is_choice(wording, row) or bool(wording.before(row.span.start, "<stands_in> _?"))


def _lists_its_own(reading: Reading, source: Reaction) -> bool:
    """Whether it has told its whole reaction, and cites the other for the work-up or as a model."""
    wording, roles = reading.entry.wording, {row.role for row in reading.inputs}
    is_complete = {"reactant", "solvent"} <= roles and roles & {"reagent", "catalyst"} and reading.conditions
    lead = Span(reading.span.start, reading.citation.start if reading.citation else reading.span.start)
    is_cited_late = len(roles) > 1 and wording.has("time", *lead) and wording.has("put_in", *lead)
    return bool(is_cited_late or (is_complete and not source.template))


def _usual_role(row: Participant) -> str | None:
    """What an entry can name another of, so that its procedure's is not used."""
    link = known_name(row.name) if row.role in ("reagent", "catalyst") else None
    role = link.role if link else row.role
    return role if role in ("solvent", "base", "catalyst", "ligand") else None


def _is_same_scale(own: Sequence[Participant], source: Reaction) -> bool:
    """An entry that gives no amounts is taken to keep a general procedure's, but not another compound's."""
    amounts = [row.quantities.millimoles.value for row in own if row.role == "reactant" and row.quantities.millimoles]
    if not amounts:
        return source.template and not any(row.quantities.grams or row.quantities.millilitres for row in own)
    theirs = [row.quantities.millimoles for row in source.playing("reactant")]
    return all(any(q and math.isclose(q.value, amount, rel_tol=_SAME_SCALE) for q in theirs) for amount in amounts)


def _with_amounts(row: Participant, theirs: Participant, fields: Sequence[str]) -> Participant:
    """A row that has any amount of its own keeps just that."""
    own = row.quantities
    if own.grams or own.millilitres or own.millimoles or own.equivalents:
        return row
    given = {name: quantity for name in fields if (quantity := getattr(theirs.quantities, name))}
    taken = {name: replace(quantity, inherited=True) for name, quantity in given.items()}
    stated = {name: quantity for name, quantity in asdict(own).items() if quantity}
    return complete(replace(row, quantities=Quantities(**taken | stated)), is_diluted=True)


def _displaced(
    reading: Reading, source: Reaction, theirs: list[Participant], own: list[Participant], *, is_told: bool
) -> tuple[dict[int, int], list[Participant]]:
    """Which of their reactants each of `own` stands for, and those that may have been changed without a word."""
    made, products = source.playing("product"), reading.products
    if source.template:
        open_places = [i for i, row in enumerate(theirs) if _is_placeholder(reading.entry.wording, row)]
        # "Aniline (1 equiv)" is a placeholder too, if the entry names a derivative of it.
        open_places += [
            i for i, row in enumerate(theirs) if i not in open_places and any(is_derivative(mine, row) for mine in own)
        ]
        return {open_places[i]: j for i, j in paired([theirs[i] for i in open_places], own).items()}, []
    if not (made and products and all(row.smiles for row in (*theirs, *own, made[0], products[0]))):
        return paired(theirs, own), [] if own or is_told else theirs
    if (gone := replaced_by_balance(theirs, own, made[0], products[0])) is None:
        touched = [row for row in theirs if not is_untouched(row, made[0], products[0])]
        return paired(theirs, own), touched or theirs
    order = sorted(gone)
    return {order[i]: j for i, j in paired([theirs[i] for i in order], own).items()}, []


def _unstated(own: list[Participant], reading: Reading, source: Reaction) -> list[Participant]:
    """The source's inputs that the entry neither names nor replaces with another of the same use."""
    changed = {_usual_role(row) for row in own if not any(_is_same(row, other) for other in source.participants)}
    changed |= {row.role for row in own if row.role == "solvent"}
    inputs = (row for row in source.participants if row.role != "product")
    return [
        row
        for row in inputs
        if not any(_is_same(row, stated) for stated in reading.rows) and _usual_role(row) not in changed - {None}
    ]


def _stands_for(row: Participant, own: list[Participant]) -> bool:
    equivalents = row.quantities.equivalents
    is_family = row.name.isalpha() and equivalents is not None and equivalents.value == 1
    return is_family and any(is_derivative(mine, row) for mine in own if mine.role == "reactant")


def _is_one_of(mine: Participant, family: Participant) -> bool:
    """As "betaine 8c" is of a general procedure's "betaine"."""
    return any(mine.name.lower() == f"{family.name} {label}".lower() for label in mine.labels)


def _settled(choices: list[Participant], displaced: list[Participant], reading: Reading) -> list[Participant]:
    """Those of "4a or 4b" that the entry's own reactant or its product rules out."""
    if len(choices) == 2 and any(row in displaced for row in choices):
        return choices
    chosen = likeliest_choice(choices, reading.products[0]) if reading.products else None
    return [row for row in choices if chosen and row is not chosen]


def _taken_over(row: Participant, fields: Sequence[str], *, is_gap: bool) -> Participant:
    bare = replace(row, quantities=Quantities(), limiting=False, inherited=True)
    if not is_gap:
        return _with_amounts(bare, row, fields)
    name = f"{row.name}, or an analogue" if row.smiles else row.name
    gap = replace(bare, name=name, smiles=None, cxsmiles=None, molecular_weight=None, labels=())
    return _with_amounts(gap, row, [field for field in fields if field in _OF_A_PLACEHOLDER])


def _as_worded(row: Participant) -> Participant:
    """What its atoms showed of one product need not hold for another."""
    if row.use == "solvent" or row.use == "reagent":
        return replace(row, role=row.use, use=None, coefficient=1)
    return replace(row, coefficient=1)


def inherited_rows(reading: Reading, source: Reaction) -> list[Participant]:
    if _lists_its_own(reading, source):
        return reading.rows
    wording, own = reading.entry.wording, reading.inputs
    source = replace(source, participants=tuple(map(_as_worded, source.participants)))
    fields = Quantities.__struct_fields__ if _is_same_scale(own, source) else _SCALE_FREE
    theirs = _unstated(own, reading, source)
    namesakes = [next((other for other in source.participants if _is_same(row, other)), None) for row in own]
    own = [_with_amounts(row, other, fields) if other else row for row, other in zip(own, namesakes, strict=True)]
    replaced = [
        found.chemical for found in reading.entry.within(reading.span) if is_replaced(wording, found.extent.start)
    ]
    reactants = [row for row in theirs if row.role == "reactant"]
    new = [index for index, row in enumerate(own) if row.role == "reactant" and not namesakes[index]]
    pairs, gaps = _displaced(reading, source, reactants, [own[index] for index in new], is_told=bool(replaced))
    for old, index in pairs.items():
        own[new[index]] = _with_amounts(own[new[index]], reactants[old], [f for f in _OF_A_PLACEHOLDER if f in fields])
    gone = [reactants[old] for old in pairs]
    # A general procedure's "imidazole (1 equiv)" looks like a base until an entry names its own imidazole.
    gone += [row for row in theirs if source.template and row.role == "reagent" and _stands_for(row, own)]
    gone += [row for row in theirs if source.template and any(_is_one_of(mine, row) for mine in own)]
    gone += [row for row in theirs if any(c.smiles == row.smiles if c.smiles else c.text in row.name for c in replaced)]
    choices = [row for row in theirs if _is_choice(wording, row)]
    ruled_out = _settled(choices, gone, reading)
    gaps = [*gaps, *choices, *(row for row in reactants if source.template and _is_placeholder(wording, row))]
    taken = [
        _taken_over(row, fields, is_gap=row in gaps and not (ruled_out and row in choices))
        for row in theirs
        if row not in gone and row not in ruled_out
    ]
    return [*own, *_with_roles(taken, own, reading.products), *reading.products]


def _with_roles(taken: list[Participant], own: list[Participant], products: list[Participant]) -> list[Participant]:
    """A general procedure has no product by which to tell its reactants from its reagents; the entry has."""
    reactants = [row for row in (*own, *taken) if row.role == "reactant"]
    if not products or not (product := products[0].smiles):
        return taken

    def role(row: Participant) -> Part:
        if row.role == "reactant":
            return "reagent" if is_left_out(row, reactants, product) else "reactant"
        is_part = row.role == "reagent" and is_built_in(
            row, _usual_role(row), row.role, reactants, environments(product)
        )
        return "reactant" if is_part else row.role

    return [replace(row, role=role(row)) for row in taken]


def inherited_conditions(own: Sequence[Condition], source: Reaction) -> list[Condition]:
    """Each kind of condition comes whole from the step, if it has any, or else from its source."""
    stated = {condition.kind for condition in own} | {"elsewhere"}
    taken = [replace(condition, inherited=True) for condition in source.conditions if condition.kind not in stated]
    return [*own, *taken] if "temperature" in stated else [*taken, *own]
