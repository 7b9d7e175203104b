"""A whole document's reactions and compounds, as rows for a spreadsheet or a database."""

from collections.abc import Iterator

from engine.document import UNNAMED, Compound, Document, Part, Reaction
from engine.reaction.compounds import list_compounds
from engine.render.reaction.reaction_files import reaction_smiles, sdf_record
from engine.render.reaction.scheme import outcome_words
from engine.spans import Span

REACTION_COLUMNS = (
    *("id", "reaction", "start", "end", "kind", "labels", "products", "reactants", "reagents", "catalysts", "solvents"),
    *("temperature", "time", "yield", "computed_yield", "follows", "inherited", "unknown", "disagreements", "smiles"),
    *("other_conditions", "outcomes", "incomplete"),
)
COMPOUND_COLUMNS = ("id", "compound", "labels", "name", "other_names", "smiles", "made_in", "used_in")
_INPUTS: tuple[Part, ...] = ("reactant", "reagent", "catalyst", "solvent")


def _listed(values: Iterator[object] | tuple[object, ...]) -> str:
    """Names hold commas and semicolons of their own."""
    return " | ".join(dict.fromkeys(" ".join(str(value).split()) for value in values))


def _kind(reaction: Reaction) -> str:
    kinds = {"template": reaction.template, "failed": reaction.failed, "prose": reaction.prose}
    is_run = any(row.role != "product" for row in reaction.participants) or reaction.conditions
    return next((kind for kind, holds in kinds.items() if holds), "reaction" if is_run else "characterisation")


def _reaction_row(reaction: Reaction, numbers: dict[Span, int]) -> tuple[object, ...]:
    products = reaction.playing("product")
    yields = [f"{row.quantities.percent.value:g}" if row.quantities.percent else "" for row in products]
    return (
        *reaction.span,
        _kind(reaction),
        _listed(label for row in products for label in row.labels[:1]),
        _listed(row.name for row in products if row.name != UNNAMED),
        *(_listed(row.name for row in reaction.playing(role)) for role in _INPUTS),
        *(" | ".join(c.text for c in reaction.conditions if c.kind == kind) for kind in ("temperature", "time")),
        " | ".join(yields) if any(yields) else None,
        reaction.computed_yield and round(reaction.computed_yield, 1),
        numbers.get(reaction.follows) if reaction.follows else None,
        _listed(row.name for row in reaction.participants if row.inherited),
        _listed(row.name for row in reaction.participants if not row.smiles and row.name != UNNAMED),
        _listed(check.message for check in reaction.checks if not check.agrees),
        reaction_smiles(reaction) if any(row.smiles for row in reaction.participants) else None,
        _listed(c.text for c in reaction.conditions if c.kind not in ("temperature", "time", "elsewhere")),
        _listed(words for row in products for words in map(outcome_words, row.outcomes) if words),
        reaction.incomplete,
    )


def reaction_rows(document: Document) -> Iterator[tuple[object, ...]]:
    """Reactions are numbered from 1."""
    numbers = {reaction.span: number for number, reaction in enumerate(document.reactions, 1)}
    for number, reaction in enumerate(document.reactions, 1):
        yield document.id, number, *_reaction_row(reaction, numbers)


def reaction_lines(document: Document) -> Iterator[str]:
    """A line of reaction SMILES, a tab and a name, for each reaction whose reactants and products are all known."""
    for number, reaction in enumerate(document.reactions, 1):
        if reaction.reactants and reaction.products and all(r.smiles for r in reaction.playing("reactant", "product")):
            yield f"{reaction_smiles(reaction)}\t{'_'.join((document.id or 'text').split())}:{number}\n"


def _compounds(document: Document) -> tuple[Compound, ...]:
    """An analysis may have been saved without them."""
    return document.compounds or list_compounds(document.reactions)


def _compound_row(document: Document, number: int, compound: Compound) -> tuple[object, ...]:
    return (
        document.id,
        number,
        _listed(compound.labels),
        compound.names[0],
        _listed(compound.names[1:]),
        compound.cxsmiles or compound.smiles,
        *(_listed(index + 1 for index in indices) for indices in (compound.made_in, compound.used_in)),
    )


def compound_rows(document: Document) -> Iterator[tuple[object, ...]]:
    return (_compound_row(document, *numbered) for numbered in enumerate(_compounds(document), 1))


def compound_records(document: Document) -> Iterator[str]:
    """SDF, of those that have a structure."""
    for number, compound in enumerate(_compounds(document), 1):
        fields = dict(zip(COMPOUND_COLUMNS, _compound_row(document, number, compound), strict=True))
        yield sdf_record(compound.smiles, compound.cxsmiles, fields)
