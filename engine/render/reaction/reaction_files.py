"""A step as reaction SMILES, RXN, SDF and CSV. An unknown structure is left out of the first three."""

from collections.abc import Mapping
from itertools import count, starmap

from rdkit import Chem
from rdkit.Chem import rdChemReactions, rdDepictor

from engine.chemistry.stereo import centres, with_relative_stereo
from engine.document import Participant, Quantities, Quantity, Reaction
from engine.render.common.csv import to_csv
from engine.render.reaction.scheme import outcome_words

_FIRST_QUANTITIES, _LATER_QUANTITIES = Quantities.__struct_fields__[:8], Quantities.__struct_fields__[8:]


def _drawn(smiles: str | None, cxsmiles: str | None) -> Chem.Mol | None:
    """With its double bonds placed, since an aromatic bond in these formats loses the N-H of an indole."""
    shared = with_relative_stereo(smiles, cxsmiles) if smiles else None
    if shared is None:
        return None
    molecule = Chem.Mol(shared)
    Chem.GetSymmSSSR(molecule)
    rdDepictor.Compute2DCoords(molecule)
    Chem.Kekulize(molecule, clearAromaticFlags=True)
    # Without the chiral flag, other programs read one enantiomer as a racemate.
    in_groups = {atom.GetIdx() for group in molecule.GetStereoGroups() for atom in group.GetAtoms()}
    molecule.SetIntProp("_MolFileChiralFlag", int(bool(centres(molecule) - in_groups)))
    return molecule


def reaction_smiles(reaction: Reaction) -> str:
    """The ions of a salt are grouped in CXSMILES's way: `[K+].[OH-]>> |f:0.1|`."""
    sides = reaction.reactants, reaction.agents, reaction.products
    numbers = count()
    fragments = [[str(next(numbers)) for _ in smiles.split(".")] for side in sides for smiles in side]
    groups = ",".join(".".join(group) for group in fragments if len(group) > 1)
    return ">".join(".".join(side) for side in sides) + (f" |f:{groups}|" if groups else "")


def rxn_file(reaction: Reaction) -> str:
    """In V3000, the version that has a place for agents."""
    template = rdChemReactions.ChemicalReaction()
    for rows, add in (
        (reaction.playing("reactant"), template.AddReactantTemplate),
        ([row for row in reaction.participants if row.is_agent], template.AddAgentTemplate),
        (reaction.playing("product"), template.AddProductTemplate),
    ):
        structures = dict.fromkeys((row.smiles, row.cxsmiles) for row in rows)
        for molecule in filter(None, starmap(_drawn, structures)):
            add(molecule)
    return str(rdChemReactions.ReactionToV3KRxnBlock(template, separateAgents=True))


def _quantities(row: Participant) -> dict[str, Quantity | None]:
    return {column: getattr(row.quantities, column) for column in Quantities.__struct_fields__}


def _fields(reaction: Reaction, row: Participant) -> dict[str, str | float | None]:
    quantities = _quantities(row)
    is_product = row.role == "product"
    stated_yield = quantities["percent"] if is_product else None
    computed_yield = reaction.computed_yield if is_product and row is reaction.playing("product")[0] else None
    if is_product:
        quantities["percent"] = None
    values = {column: float(f"{quantity.value:.5g}") if quantity else None for column, quantity in quantities.items()}
    return {
        "name": " ".join(row.name.split()),
        "role": row.role,
        "smiles": row.smiles,
        "molecular_weight": row.molecular_weight,
        **{column: values[column] for column in _FIRST_QUANTITIES},
        "limiting": "yes" if row.limiting else None,
        "computed": " ".join(column for column, quantity in quantities.items() if quantity and not quantity.span),
        "stated_yield": stated_yield.value if stated_yield else None,
        "computed_yield": round(computed_yield, 1) if computed_yield else None,
        "inherited": " ".join(
            ["name"] * row.inherited + [column for column, q in quantities.items() if q and q.inherited]
        ),
        **{column: values[column] for column in _LATER_QUANTITIES},
        "looked_up": " ".join(column for column, quantity in quantities.items() if quantity and quantity.looked_up),
        "ranges": "; ".join(f"{column} {q.low:.5g}-{q.high:.5g}" for column, q in quantities.items() if q and q.low),
        "use": row.use,
        "medium": row.medium,
        "coefficient": round(row.coefficient, 3),
        "outcomes": "; ".join(filter(None, map(outcome_words, row.outcomes))),
    }


def sdf_record(smiles: str | None, cxsmiles: str | None, fields: Mapping[str, object]) -> str:
    """Empty where there is no structure."""
    if not (molecule := _drawn(smiles, cxsmiles)):
        return ""
    for column, value in fields.items():
        if value:
            # A line that starts with "$$$$" would end the record.
            molecule.SetProp(column, " ".join(str(value).split()).lstrip("$> "))
    molecule.SetProp("_Name", molecule.GetProp("name")[:80] if molecule.HasProp("name") else "")
    return str(Chem.SDWriter.GetText(molecule))


def sdf_file(reaction: Reaction) -> str:
    return "".join(sdf_record(row.smiles, row.cxsmiles, _fields(reaction, row)) for row in reaction.participants)


def csv_file(reaction: Reaction) -> bytes:
    rows = [_fields(reaction, row) for row in reaction.participants]
    return to_csv([list(rows[0]), *(list(row.values()) for row in rows)]).encode("utf-8-sig")
