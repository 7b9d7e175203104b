import json

import pytest

from engine.entity_typing.ontology import FAMILIES, SCORED_TYPES, TYPES
from engine.entity_typing.structure_rules import atoms_behind, proven_types


def test_every_type_has_words_and_a_family():
    assert all(entry.name and entry.definition and entry.family in FAMILIES for entry in TYPES.values())
    assert len(SCORED_TYPES) == 30


def test_the_scored_types_are_chemets(data_folder):
    paths = json.loads((data_folder / "chemet" / "types.json").read_text())
    assert {f"{TYPES[type_id].parent}/{type_id}" for type_id in SCORED_TYPES} == set(paths)


@pytest.mark.parametrize("entry", [entry for entry in TYPES.values() if entry.group], ids=lambda entry: entry.id)
def test_each_rule_proves_its_example_and_lights_atoms(entry):
    assert entry.id in proven_types(entry.example)
    assert atoms_behind(entry.example, entry.id)


@pytest.mark.parametrize(
    ("smiles", "expected"),
    [
        ("O", "Inorganic_Compounds"),
        ("N", "Inorganic_Compounds"),
        ("O=C([O-])O.[Na+]", "Inorganic_Compounds"),
        ("[C-]#N.[K+]", "Inorganic_Compounds"),
        ("[N-]=[N+]=[N-].[Na+]", "Inorganic_Compounds"),
        ("Cl[Pd]Cl", "Inorganic_Compounds"),
        ("O=S(Cl)Cl", "Inorganic_Compounds"),
        ("ClC(Cl)(Cl)Cl", "Organohalides"),
        ("CCOC(C)=O", "Esters"),
        ("COC=O", "Esters"),
        ("CN(C)C=O", "Amides"),
        ("CCO", "Hydroxyl_Group"),
        ("CC=O", "Aldehydes"),
        ("CC(=O)O", "Carboxylic_Acids"),
        ("CC#N", "Nitriles"),
        ("C[N+](=O)[O-]", "Nitro_Compounds"),
        ("CCN.Cl", "Amines"),
        ("C1CCCCC1", "Alkanes"),
        ("C[O-].[Na+]", "Alkoxides"),
        ("CC(=O)[O-].[K+]", "Carboxylate_Salts"),
        ("C[Mg]Br", "Organometallic_Compounds"),
        ("[Li+].[CH2-]CCC", "Organometallic_Compounds"),
        ("CC(=O)[O-].CC(=O)[O-].[Pd+2]", "Organometallic_Compounds Carboxylate_Salts"),
        ("c1ccccc1", "Other_Aromatic_Compounds Other_Hydrocarbons"),
        ("c1ccncc1", "Heterocyclic_Compounds Other_Aromatic_Compounds"),
        ("C1CCOC1", "Ethers Heterocyclic_Compounds"),
        ("CC(C)(C)OC(=O)OC(=O)OC(C)(C)C", "Anhydrides Carbonates"),
        ("CNC(=O)OC", "Carbamates Other_Organonitrogen_Compounds"),
        ("CP(C)C", "Phosphines Other_Organophosphorus_Compounds"),
        ("CCOP(C)(=O)OCC", "Phosphonic_Acids_And_Derivatives"),
        ("CB(O)O", "Boronic_Acids_And_Esters"),
        ("CS(C)=O", "Sulfoxides Organosulfur_Compounds"),
        ("C[N+](C)(C)C.[Br-]", "Ammonium_Salts Other_Organonitrogen_Compounds"),
        ("not a molecule", ""),
    ],
)
def test_a_structure_proves_these_types_and_no_others(smiles, expected):
    assert set(proven_types(smiles)) == set(expected.split())


def test_the_atoms_behind_a_type_are_the_groups_own():
    smiles = "Brc1ccncc1C(=O)OC"
    assert atoms_behind(smiles, "Organohalides") == (0,)
    assert atoms_behind(smiles, "Heterocyclic_Compounds") == (1, 2, 3, 4, 5, 6)
    assert atoms_behind(smiles, "Esters") == (7, 8, 9)
    assert atoms_behind(smiles, "Ethers") == ()
