"""A document's compounds, each once, with where it is made and used."""

from collections import defaultdict
from collections.abc import Sequence

from engine.annotation.annotate import Entry
from engine.chemistry import molecules
from engine.document import Compound, Participant, Quantities, Reaction
from engine.reaction.rows import row_of


def identity(row: Participant) -> str | None:
    """Its structure, or else its label. A placeholder or an unnamed residue has none."""
    if row.smiles:
        return f"{molecules.canonical(row.smiles)} {row.cxsmiles or ''}"
    return f"label {row.labels[0]}" if row.labels else None


def list_compounds(reactions: Sequence[Reaction], entries: Sequence[Entry] = ()) -> tuple[Compound, ...]:
    """All that take part in a reaction, and all that the text gives a label, in the order of their first mention."""
    uses: list[tuple[int | None, Participant]] = [
        (index, row) for index, reaction in enumerate(reactions) for row in reaction.participants
    ]
    uses += [
        (None, row_of(entry.wording, found.chemical, [found], "reactant", Quantities()))
        for entry in entries
        for found in entry.substances
        if found.labels and found.chemical.smiles
    ]
    by_identity = defaultdict(list)
    for index, row in sorted(uses, key=lambda use: use[1].span):
        is_placeholder = index is not None and reactions[index].template and not row.smiles
        is_named_product = row.role == "product" and "-" in row.name
        if not is_placeholder and (key := identity(row) or (is_named_product and row.name)):
            by_identity[key].append((index, row))
    return tuple(map(_compound, by_identity.values()))


def _compound(uses: list[tuple[int | None, Participant]]) -> Compound:
    rows = [row for _, row in uses]
    made = [(index, row) for index, row in uses if index is not None and row.role == "product"]
    return Compound(
        names=tuple(dict.fromkeys(" ".join(row.name.split()) for row in rows)),
        labels=tuple(dict.fromkeys(label for row in rows for label in row.labels)),
        smiles=rows[0].smiles,
        cxsmiles=rows[0].cxsmiles,
        span=(made[0][1] if made else rows[0]).span,
        made_in=tuple(sorted({index for index, _ in made})),
        used_in=tuple(sorted({index for index, row in uses if index is not None and row.role != "product"})),
    )
