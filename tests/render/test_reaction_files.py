import pytest
from rdkit import Chem
from rdkit.Chem import rdChemReactions

from engine import Request, analyze_many
from engine.chemistry.molecules import canonical
from engine.datasets.splits import procedures
from engine.render.common.structure import draw_molecule
from engine.render.reaction import reaction_files


def structures(molecules):
    found = []
    for molecule in map(Chem.Mol, molecules):
        Chem.SanitizeMol(molecule)
        found.append(canonical(Chem.MolToSmiles(molecule)))
    return found


def from_reaction_smiles(line):
    """RDKit passes over the groups of fragments, so they are applied here."""
    smiles, _, groups = line.removesuffix("|").partition(" |f:")
    sides = [side.split(".") if side else [] for side in smiles.split(">")]
    fragments = dict(enumerate((side, part) for side, parts in enumerate(sides) for part in parts))
    for group in filter(None, groups.split(",")):
        first, *rest = map(int, group.split("."))
        fragments[first] = fragments[first][0], ".".join([fragments[first][1], *(fragments.pop(i)[1] for i in rest)])
    return [[canonical(part) for at, part in fragments.values() if at == side] for side in range(3)]


def assert_round_trip(step):
    sides = [[canonical(smiles) for smiles in side] for side in (step.reactants, step.agents, step.products)]
    rxn = rdChemReactions.ReactionFromRxnBlock(reaction_files.rxn_file(step), sanitize=True, removeHs=True)
    assert [structures(side) for side in (rxn.GetReactants(), rxn.GetAgents(), rxn.GetProducts())] == sides
    assert from_reaction_smiles(reaction_files.reaction_smiles(step)) == sides
    records = Chem.SDMolSupplier()
    records.SetData(reaction_files.sdf_file(step))
    records = list(records) if any(sides) else []
    assert structures(records) == [canonical(row.smiles) for row in step.participants if row.smiles]
    for molecule in (*records, *rxn.GetReactants(), *rxn.GetProducts()):
        assert bool(molecule.GetPropsAsDict(includePrivate=True).get("_MolFileChiralFlag")) == (
            "@" in Chem.MolToSmiles(molecule)
        )


def test_an_nh_an_enantiomer_and_a_salt_read_back(step):
    assert_round_trip(
        step(
            "«Indole» (1 g), «(S)-2-methyloxirane» (1 g), «pyrazole» (1 g) and «K2CO3» (2 g) were stirred in «DMF» to "
            "give «(S)-1-(1H-indol-3-yl)propan-2-ol» (1 g)."
        )
    )


def test_a_racemic_diastereomer_is_written_and_drawn_with_its_group(step):
    reaction = step("«Cyclohexene oxide» (1 g) was stirred with «ammonia» to give «trans-2-aminocyclohexanol» (1 g).")
    (product,) = reaction.playing("product")
    assert all("MDLV30/STERAC1" in write(reaction) for write in (reaction_files.rxn_file, reaction_files.sdf_file))
    flat, wedged = draw_molecule(product.smiles), draw_molecule(product.smiles, cxsmiles=product.cxsmiles)
    assert flat.body != wedged.body
    assert {frozenset(bond) for bond in flat.bonds} == {frozenset(bond) for bond in wedged.bonds}


@pytest.mark.parametrize("name", ["patents-names", "journals"])
def test_real_reactions_read_back_unchanged(data_folder, name):
    rows = procedures(data_folder, name, held_out=False)[:250]
    steps = [step for document in analyze_many(Request(row["text"]) for row in rows) for step in document.reactions]
    assert len(steps) > 100
    for step in steps:
        if not any(row.cxsmiles for row in step.participants):
            assert_round_trip(step)
